subdir('kmeans')
subdir('tree')
