sources += files('equal.c', 'fallback.c', 'font.c', 'list.c', 'shapes.c', 'typeface.c')
