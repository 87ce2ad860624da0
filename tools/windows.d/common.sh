# shellcheck shell=bash
# Where the Windows build keeps what outlasts a checkout.
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

cache=${KREEL_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kreel/windows}
prefix=$cache/libraries
export host=x86_64-w64-mingw32
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# From here on, pkg-config finds the Windows libraries and not the system's.
use_windows_libraries() {
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
}
