unit_tests += {
  'method/tree/linkage': files('brute_force.c', 'points.c'),
  'method/tree/notation': [],
  'method/tree/spanning': files('points.c'),
}
simd_tests += ['method/tree/linkage', 'method/tree/spanning']
