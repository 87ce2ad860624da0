sources += files('console.c', 'json.c', 'progress.c', 'text_table.c')
