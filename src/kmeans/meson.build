sources += files('scores_tally.c')
sources += files(
  'assign.c',
  'breathing.c',
  'distinct.c',
  'hartigan.c',
  'history.c',
  'lloyd.c',
  'matching.c',
  'options.c',
  'partition.c',
  'permutation.c',
  'run.c',
  'search.c',
  'seeding.c',
  'sketch.c',
  'tally.c',
  'tracker.c',
)
kernels += files('sketch_kernel.c', 'tally_kernel.c')
