sources += files(
  'course.c',
  'dbscan.c',
  'defaults.c',
  'density.c',
  'method.c',
  'nearest_core.c',
  'persistence.c',
  'report.c',
)
