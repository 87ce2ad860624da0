sources += files('borders.c', 'evidence.c', 'judge.c', 'peaks.c')
