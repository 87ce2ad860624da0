sources += files(
  'fast/bounds.c',
  'fast/cluster_sums.c',
  'fast/partition.c',
  'fast/repeats.c',
  'lloyd.c',
  'method.c',
  'report.c',
  'run.c',
  'search/breathing.c',
  'search/effort.c',
  'search/hartigan.c',
  'search/search.c',
)
kernels += files('fast/cluster_sums_kernel.c')
