unit_tests += {
  'space/components': files('support.c') + baseline,
  'space/eigen': [],
  'space/map': files('support.c') + baseline,
  'space/preparation': files('support.c'),
  'space/space': files('support.c'),
}
simd_tests += ['space/components', 'space/map']
