sources += files(
  'dbscan.c',
  'density.c',
  'nearest_core.c',
)
