foreach name : ['camera', 'controls', 'copying', 'explaining', 'input', 'methods', 'opening', 'paint']
  unit_tests += {'window/' + name: [scene_fixture, files('driver.c')]}
endforeach

test('window', find_program('python3'),
  args: files('../tap.py', 'test_window.py'),
  env: {
    'KREEL': kreel.full_path(),
    'OMP_WAIT_POLICY': 'passive',
    'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
  },
  depends: kreel,
  protocol: 'tap',
  timeout: 600,
)
