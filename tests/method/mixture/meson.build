mixture_support = files('support.c', '../kmeans/support.c')
unit_tests += {
  'method/mixture/em': mixture_support + files('brute_force.c') + baseline,
  'method/mixture/parameters': mixture_support,
  'method/mixture/run': mixture_support,
}
simd_tests += ['method/mixture/em']
