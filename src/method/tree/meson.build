sources += files(
  'agglomerate.c',
  'centre_index.c',
  'forest.c',
  'gini.c',
  'measured.c',
  'method.c',
  'notation.c',
  'pairwise.c',
  'single.c',
  'tree.c',
)
kernels += files('centre_index_kernel.c')
