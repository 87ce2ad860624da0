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
sources += files(
  '../neighbours/equal_rows.c',
  '../neighbours/kd_order.c',
  '../neighbours/kd_search.c',
  '../neighbours/kd_tree.c',
  '../neighbours/keyed.c',
  '../neighbours/spanning.c',
)
kernels += files('../neighbours/kd_search_kernel.c')
