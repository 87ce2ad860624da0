unit_tests += {
  'pca/components': files('support.c'),
  'pca/eigen': [],
  'pca/scores': [],
  'pca/space': files('support.c'),
  'pca/sweep': files('../kmeans/support.c'),
}
simd_tests += ['pca/components', 'pca/scores']
