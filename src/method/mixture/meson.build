sources += files(
  'checks.c',
  'cholesky.c',
  'classifier.c',
  'em.c',
  'history.c',
  'method.c',
  'mixture.c',
  'moments.c',
  'report.c',
  'report_json.c',
  'row_block.c',
  'run.c',
  'seeding.c',
  'shares.c',
  'split_merge.c',
  'starts.c',
)
kernels += files('row_block_kernel.c')
