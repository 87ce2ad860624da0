unit_tests += {'cli/command_line': []}

foreach name : [
  'check',
  'choice',
  'cluster',
  'combinations',
  'compare',
  'docs',
  'files',
  'map',
  'methods',
  'pictures',
  'reading',
  'reports',
  'usage',
  'worked',
  'workbooks',
]
  test('cli_' + name, find_program('python3'),
    args: files('../tap.py', 'test_@0@.py'.format(name)),
    env: {
      'KREEL': kreel.full_path(),
      'KREEL_MANUAL': manual.full_path(),
      'OMP_WAIT_POLICY': 'passive',
    },
    depends: [kreel, manual],
    protocol: 'tap',
    timeout: 1200,
  )
endforeach
