sources += files('task.c')

subdir('evidence')
subdir('choose')
subdir('sweep')
subdir('solution')
subdir('compare')
subdir('check')
