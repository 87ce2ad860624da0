sources += files('choice.c', 'task.c')

subdir('sweep')
subdir('solution')
subdir('compare')
subdir('check')
