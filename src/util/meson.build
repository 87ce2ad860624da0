sources += files('embedded.c', 'error.c', 'memory.c', 'simd.c', 'text.c')
