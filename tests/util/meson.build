baseline = files('baseline.c')
scratch = files('scratch.c', system / 'full_disk.c')
unit_tests += {
  'util/job': [],
  'util/memory': [],
  'util/outfile': scratch,
  'util/quote': scratch,
  'util/text': [],
  'util' / system / 'outfile': scratch,
}

if system == 'windows'
  test('util_windows', find_program('python3'),
    args: files('../tap.py', 'windows/test_windows.py'),
    env: {
      'KREEL': kreel.full_path(),
      'KREEL_WINDOW': kreel_window.full_path(),
      'PYTHONPATH': meson.current_source_dir() / '../cli',
    },
    depends: [kreel, kreel_window],
    # Last and alone, since it restarts Wine.
    is_parallel: false,
    priority: -1,
    protocol: 'tap',
    timeout: 1200,
  )
endif
