project('kreel', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72',
  '-DKREEL_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and answers must not depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
  language: 'c',
)

libraries = [cc.find_library('m', required: false), dependency('openmp')]
foreach name : ['gio-2.0', 'jansson', 'libarchive', 'fontconfig', 'sdl2', 'SDL2_ttf', 'epoxy',
                'libavcodec', 'libavformat', 'libavutil']
  libraries += dependency(name, include_type: 'system')
endforeach

subdir('assets')
subdir('src')

kreel = executable('kreel', 'src/cli/main.c', dependencies: core, install: true)

# The man page and the completions come from the program's own table of options.
manual = executable('kreel-manual', 'src/cli/manual.c', dependencies: core)
data = get_option('datadir')
foreach form, place : {
  'man': [get_option('mandir') / 'man1', 'kreel.1'],
  'bash': [data / 'bash-completion/completions', 'kreel.bash'],
  'zsh': [data / 'zsh/site-functions', '_kreel'],
  'fish': [data / 'fish/vendor_completions.d', 'kreel.fish'],
}
  custom_target(command: [manual, form], capture: true, output: place[1],
    install: true,
    install_dir: place[0],
  )
endforeach

subdir('tests')
