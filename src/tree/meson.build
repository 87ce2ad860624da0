sources += files(
  'agglomerate.c',
  'forest.c',
  'neighbours.c',
  'notation.c',
  'pairwise.c',
  'partition.c',
  'spanning.c',
  'tree.c',
)
kernels += files('neighbours_kernel.c', 'pairwise_kernel.c')
