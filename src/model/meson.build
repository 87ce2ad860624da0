sources += files('labelled.c', 'model.c', 'reading.c', 'writing.c')
