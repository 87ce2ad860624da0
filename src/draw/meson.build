sources += files('fallback.c', 'font.c', 'list.c', 'shapes.c', 'typeface.c')
