embedded = import('gnome').compile_resources('embedded', 'embedded.xml',
  source_dir: '..',
  c_name: 'embedded',
)[0]

install_data('kreel.desktop', install_dir: get_option('datadir') / 'applications')
install_data('kreel.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
