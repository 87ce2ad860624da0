sources += files('analysis.c', 'memo.c')
