sources += files('embedded.c', 'error.c', 'memory.c', 'outfile.c', 'simd.c', 'text.c')
sources += files('stripes.c')
