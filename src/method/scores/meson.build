sources += files('agreement.c', 'matching.c', 'scores.c', 'silhouette.c')
kernels += files('silhouette_kernel.c')
