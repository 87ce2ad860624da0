subdir('sweep')
subdir('solution')
subdir('compare')
subdir('check')
