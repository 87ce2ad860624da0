sources += files(
  'block.c',
  'components.c',
  'covariance.c',
  'jacobi.c',
  'lanczos.c',
  'projection.c',
  'space.c',
  'standardise.c',
)
kernels += files('product_kernel.c')
