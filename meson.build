project('kreel', 'c',
  version: '3.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_DEFAULT_SOURCE', '-D_USE_MATH_DEFINES',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72',
  '-DKREEL_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and answers must not depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
  language: 'c',
)

# The folder of src/util that speaks to the system.
system = host_machine.system() == 'windows' ? 'windows' : 'posix'

# With Apple's clang, meson 1.5 and later find Homebrew's libomp.
libraries = [cc.find_library('m', required: false), dependency('openmp')]
foreach name : ['gio-2.0', 'jansson', 'libarchive', 'sdl2', 'SDL2_ttf', 'epoxy',
                'libavcodec', 'libavformat', 'libavutil', 'libswscale']
  libraries += dependency(name, include_type: 'system')
endforeach

if system == 'windows'
  # The embedded files' generated source asks for a visibility that Windows lacks.
  add_project_arguments('-DSDL_MAIN_HANDLED', '-Wno-attributes', language: 'c')
  # One file that needs no other, with as much stack as on Linux.
  add_project_link_arguments('-static', '-Wl,--gc-sections', '-Wl,--stack,0x800000',
    '-Wl,--wrap=exit', # see src/util/windows/process.c
    language: 'c',
  )
else
  libraries += dependency('fontconfig', include_type: 'system')
endif

subdir('assets')
subdir('src')

main = files('src/cli/main.c') + program_resources
kreel = executable('kreel', main, dependencies: core, install: true)
if system == 'windows'
  # A Windows program either always has a console or never has one, so the zip holds both kinds.
  kreel_window = executable('kreel-window', main, dependencies: core, win_subsystem: 'windows')
endif

# The man page and the completions come from the program's own table of options.
manual = executable('kreel-manual', 'src/cli/manual.c', dependencies: core)
data = get_option('datadir')
foreach form, place : {
  'man': [get_option('mandir') / 'man1', 'kreel.1'],
  'bash': [data / 'bash-completion/completions', 'kreel.bash'],
  'zsh': [data / 'zsh/site-functions', '_kreel'],
  'fish': [data / 'fish/vendor_completions.d', 'kreel.fish'],
}
  if meson.can_run_host_binaries()
    custom_target(command: [manual, form], capture: true, output: place[1],
      install: true,
      install_dir: place[0],
    )
  endif
endforeach

subdir('tests')
