unit_tests += {
  'method/dbscan/dbscan': files('brute_force.c', '../tree/points.c'),
  'method/dbscan/defaults': files('../tree/points.c'),
}
simd_tests += ['method/dbscan/dbscan']
