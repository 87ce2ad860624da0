sources += files('task.c', 'suggestion.c', 'sweep.c')
