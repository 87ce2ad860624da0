sources += files('analysis.c')
