unit_tests += {'window/camera': [scene_fixture, files('driver.c')]}
unit_tests += {'window/input': [scene_fixture, files('driver.c')]}

test('window', find_program('python3'),
  args: files('../tap.py', 'test_window.py'),
  env: {'KREEL': kreel.full_path(), 'OMP_WAIT_POLICY': 'passive'},
  depends: kreel,
  protocol: 'tap',
  timeout: 600,
)
