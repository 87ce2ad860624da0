sources += files('codec.c', 'export.c', 'page.c', 'palette.c', 'video.c')
kernels += files('yuv_kernel.c')
