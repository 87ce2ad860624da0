sources += files('atlas.c', 'cpu.c', 'figure.c', 'marks.c')
kernels += files('marks_kernel.c', 'paint_kernel.c')
