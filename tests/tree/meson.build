unit_tests += {
  'tree/linkage': files('brute_force.c'),
  'tree/notation': [],
}
simd_tests += ['tree/linkage']
