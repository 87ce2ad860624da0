mixture_support = files('support.c', '../kmeans/support.c')
unit_tests += {
  'method/mixture/em': mixture_support + files('brute_force.c') + baseline,
  'method/mixture/parameters': mixture_support,
  'method/mixture/run': mixture_support,
  'method/mixture/search': mixture_support + baseline,
}
simd_tests += ['method/mixture/em', 'method/mixture/search']
