unit_tests += {'method/dbscan/dbscan': files('brute_force.c', '../tree/points.c')}
simd_tests += ['method/dbscan/dbscan']
