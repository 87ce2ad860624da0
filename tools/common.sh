# shellcheck shell=bash
# What the scripts share. Nothing here reads standard input or writes to standard output, which
# belong to the program that the caller goes on to run.

set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
export KREEL_BUILD=${KREEL_BUILD:-$root/build}

has() {
    command -v "$1" >/dev/null
}

# Homebrew keeps libarchive out of the usual folders, since macOS has one without headers.
if has brew; then
    PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$(brew --prefix)/opt/libarchive/lib/pkgconfig
    export PKG_CONFIG_PATH
fi

# is_installed PACKAGE PROBE
is_installed() {
    case $2 in
    command:*) has "${2#*:}" ;;
    module:*) pkg-config --exists "${2#*:}" 2>/dev/null ;;
    *) ! has dpkg-query || dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    esac
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ((EUID != 0)); then
        if ! has sudo; then
            echo "Run this as root, then try again: apt-get install $*"
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    # One stale source fails the update, and need not stop the installation.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "$@"
}

# need GROUP...: installs what is missing from those groups of packages.txt, or names it and fails.
need() {
    local group package probe formula missing=() names=() formulae=
    while read -r group package probe formula; do
        if [[ -n $group && " $* " == *" $group "* ]] && ! is_installed "$package" "$probe"; then
            missing+=("$package")
            names+=("  ${probe/:/ } (Debian's $package)")
            [[ -z $formula || $formulae == *" $formula" ]] || formulae+=" $formula"
        fi
    done <"$root/tools/packages.txt"
    ((${#missing[@]} > 0)) || return 0
    if has apt-get; then
        echo "Installing missing packages: ${missing[*]}"
        apt_install "${missing[@]}"
    elif has brew && [[ $formulae ]]; then
        # Apple's clang has no OpenMP library of its own.
        echo "Run this, then try again: brew install libomp$formulae"
        return 1
    else
        printf '%s\n' "Install these with your package manager, then try again:" "${names[@]}"
        return 1
    fi
} >&2 </dev/null

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# configure FOLDER [MESON OPTION...]: sets a build folder up, the first time.
configure() {
    [[ -f $1/build.ninja ]] && return
    echo "Building in $1" >&2
    quietly meson setup "${@:2}" "$1" "$root"
}
