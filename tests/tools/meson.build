# They try the scripts rather than the program, so a sanitized build leaves this suite out.
foreach name : ['scripts', 'submission']
  test('tools_' + name, find_program('python3'),
    args: files('../tap.py', 'test_@0@.py'.format(name)),
    env: {
      'KREEL_BUILD': meson.project_build_root(),
      'KREEL_CC': ' '.join(cc.cmd_array()),
      'KREEL_SANITIZE': '@0@'.format(get_option('b_sanitize')),
      'OMP_WAIT_POLICY': 'passive',
    },
    depends: kreel,
    suite: 'tools',
    protocol: 'tap',
    timeout: 1800,
  )
endforeach
