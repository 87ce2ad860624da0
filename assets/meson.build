embedded = import('gnome').compile_resources('embedded', 'embedded.xml',
  source_dir: '..',
  c_name: 'embedded',
)[0]

install_data('kreel.desktop', install_dir: get_option('datadir') / 'applications')
install_data('kreel.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')

program_resources = []
if system == 'windows'
  program_resources = [import('windows').compile_resources('windows/kreel.rc',
    args: ['-DVERSION=' + meson.project_version(),
           '-DNUMBERS=' + meson.project_version().replace('.', ',')],
    depend_files: ['windows/kreel.ico', 'windows/kreel.manifest'],
    include_directories: include_directories('windows'),
  )]
endif
