sources += files('comparison.c', 'task.c', 'variations.c', 'words.c')
