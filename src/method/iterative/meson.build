sources += files(
  'check.c',
  'permutation.c',
  'report.c',
  'run.c',
  'seeding.c',
)
