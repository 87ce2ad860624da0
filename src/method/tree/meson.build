sources += files(
  'agglomerate.c',
  'forest.c',
  'kd_tree.c',
  'neighbours.c',
  'notation.c',
  'pairwise.c',
  'spanning.c',
  'tree.c',
)
kernels += files('neighbours_kernel.c', 'pairwise_kernel.c')
