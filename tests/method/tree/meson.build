unit_tests += {
  'method/tree/linkage': files('brute_force.c'),
  'method/tree/notation': [],
}
simd_tests += ['method/tree/linkage']
