sources += files('equal.c', 'font.c', 'list.c', 'shapes.c', 'typeface.c')
