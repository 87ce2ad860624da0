sources += files(
  'block.c',
  'components.c',
  'course.c',
  'covariance.c',
  'images.c',
  'jacobi.c',
  'lanczos.c',
  'leading.c',
  'log_scale.c',
  'position.c',
  'preparation.c',
  'preparation_json.c',
  'projection.c',
  'sample.c',
  'space.c',
  'standardise.c',
)
kernels += files('product_kernel.c')
