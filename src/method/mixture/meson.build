sources += files(
  'checks.c',
  'cholesky.c',
  'em.c',
  'history.c',
  'mixture.c',
  'moments.c',
  'row_block.c',
  'run.c',
  'shares.c',
  'starts.c',
)
kernels += files('row_block_kernel.c')
