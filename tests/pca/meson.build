unit_tests += {
  'pca/components': files('support.c') + baseline,
  'pca/eigen': [],
  'pca/space': files('support.c'),
}
simd_tests += ['pca/components']
