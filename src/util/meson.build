sources += files(
  'embedded.c',
  'equal_rows.c',
  'error.c',
  'id.c',
  'job.c',
  'keyed.c',
  'memory.c',
  'outfile.c',
  'shorten.c',
  'simd.c',
  'stripes.c',
  'text.c',
)

foreach name : ['files.c', 'fonts.c', 'memory.c', 'process.c', 'streams.c']
  sources += files(system / name)
endforeach
