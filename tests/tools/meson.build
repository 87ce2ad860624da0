# The submission builds the program afresh, so it has a suite that can be left out.
foreach name : ['scripts', 'submission']
  test('tools_' + name, find_program('python3'),
    args: files('../tap.py', 'test_@0@.py'.format(name)),
    env: {'OMP_WAIT_POLICY': 'passive'},
    suite: name,
    protocol: 'tap',
    timeout: 1800,
  )
endforeach
