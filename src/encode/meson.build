sources += files('converter.c', 'encoder.c', 'encoding.c', 'export.c', 'jpeg.c', 'muxer.c',
                 'palette.c', 'video.c')
kernels += files('tile_kernel.c', 'yuv_kernel.c')
