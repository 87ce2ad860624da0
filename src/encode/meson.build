sources += files('budget.c', 'codec.c', 'containers.c', 'export.c', 'muxer.c', 'page.c',
                 'palette.c', 'video.c')
kernels += files('yuv_kernel.c')
