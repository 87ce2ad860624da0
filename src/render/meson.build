sources += files('atlas.c', 'cloud_marks.c', 'cloud_plan.c', 'cpu.c', 'density.c', 'figure.c',
                 'gl.c', 'painter.c', 'png.c', 'raster.c', 'svg.c')
kernels += files('cloud_marks_kernel.c', 'density_kernel.c', 'paint_kernel.c')
