sources += files(
  'float_filter.c',
  'integer_filter.c',
  'integer_search.c',
)
kernels += files('float_filter_kernel.c', 'integer_filter_kernel.c')
