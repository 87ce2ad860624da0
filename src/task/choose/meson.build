sources += files('candidates.c', 'choice.c', 'columns.c', 'strays.c')
