sources += files('method.c', 'suggestion.c', 'sweep.c')
