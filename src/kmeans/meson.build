sources += files('scores.c', 'scores_silhouette.c', 'scores_tally.c', 'sweep.c', 'sweep_suggest.c')
kernels += files('scores_kernel.c')
sources += files(
  'assign.c',
  'breathing.c',
  'distinct.c',
  'effort.c',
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
