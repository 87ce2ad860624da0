sources += files(
  'dbscan.c',
  'defaults.c',
  'density.c',
  'nearest_core.c',
  'persistence.c',
)
