sources += files('equal.c', 'font.c', 'list.c', 'typeface.c')
