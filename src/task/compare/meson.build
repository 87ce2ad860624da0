sources += files('comparison.c', 'method.c', 'variations.c', 'words.c')
