sources += files(
  'cholesky.c',
  'classifier.c',
  'em.c',
  'method.c',
  'mixture.c',
  'moments.c',
  'report.c',
  'row_block.c',
  'run.c',
  'starts.c',
)
kernels += files('row_block_kernel.c')
