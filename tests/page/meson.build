# It is skipped without Chromium, which only .ci/run installs.
test('page', find_program('python3'),
  args: files('../tap.py', 'test_page.py'),
  env: {
    'KREEL': kreel.full_path(),
    'OMP_WAIT_POLICY': 'passive',
    'PYTHONPATH': meson.current_source_dir() / '../cli',
  },
  depends: kreel,
  suite: 'browser',
  protocol: 'tap',
  timeout: 600,
)
