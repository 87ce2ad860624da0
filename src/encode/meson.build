sources += files('budget.c', 'codec.c', 'containers.c', 'converter.c', 'export.c', 'muxer.c',
                 'page.c', 'palette.c', 'segment.c', 'video.c')
kernels += files('yuv_kernel.c')
