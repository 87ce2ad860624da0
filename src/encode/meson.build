sources += files('budget.c', 'codec.c', 'converter.c', 'encoder.c', 'encoding.c', 'export.c',
                 'jpeg.c', 'muxer.c', 'palette.c', 'segment.c', 'video.c',
                 'containers/avi.c', 'containers/gif.c', 'containers/mp4.c', 'containers/png.c',
                 'containers/svg.c')
kernels += files('tile_kernel.c', 'yuv_kernel.c')
