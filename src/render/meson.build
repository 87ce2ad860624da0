sources += files('atlas.c', 'cpu.c', 'figure.c', 'gl.c', 'gl_cloud.c', 'gl_objects.c', 'cloud_marks.c',
                 'png.c', 'svg.c', 'visible.c')
kernels += files('cloud_marks_kernel.c', 'paint_kernel.c')
