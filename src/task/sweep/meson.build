sources += files('task.c', 'shuffled.c', 'suggestion.c', 'sweep.c')
