sources += files('suggestion.c', 'sweep.c')
