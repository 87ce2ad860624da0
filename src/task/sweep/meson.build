sources += files('method.c', 'shuffled.c', 'suggestion.c', 'sweep.c')
