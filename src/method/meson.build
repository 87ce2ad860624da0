subdir('scores')
subdir('kmeans')
subdir('tree')
subdir('sweep')
