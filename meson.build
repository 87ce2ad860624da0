project('kreel', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DKREEL_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and answers must not depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
  language: 'c',
)

libraries = [cc.find_library('m', required: false), dependency('openmp')]
foreach name : ['gio-2.0', 'jansson', 'sdl2', 'SDL2_ttf', 'epoxy',
                'libavcodec', 'libavformat', 'libavutil', 'libswscale']
  libraries += dependency(name, include_type: 'system')
endforeach

subdir('assets')
subdir('src')
subdir('tests')
