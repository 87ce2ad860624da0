sources += files(
  'kd_order.c',
  'kd_search.c',
  'kd_tree.c',
  'resolution.c',
  'saved_rows.c',
  'spanning.c',
)
kernels += files('kd_search_kernel.c', 'tile_kernel.c')
