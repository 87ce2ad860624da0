embedded = import('gnome').compile_resources('embedded', 'embedded.xml',
  source_dir: '..',
  c_name: 'embedded',
  extra_args: '--manual-register',
)[0]
