sources += files(
  'embedded.c',
  'error.c',
  'fatal.c',
  'id.c',
  'memory.c',
  'outfile.c',
  'posix/memory.c',
  'shorten.c',
  'simd.c',
  'stripes.c',
  'text.c',
)
