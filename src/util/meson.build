sources += files(
  'embedded.c',
  'error.c',
  'memory.c',
  'outfile.c',
  'simd.c',
  'stripes.c',
  'text.c',
)
