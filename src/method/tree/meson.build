sources += files(
  'agglomerate.c',
  'forest.c',
  'gini.c',
  'measured.c',
  'neighbours.c',
  'notation.c',
  'pairwise.c',
  'single.c',
  'tree.c',
)
kernels += files('neighbours_kernel.c', 'pairwise_kernel.c')
