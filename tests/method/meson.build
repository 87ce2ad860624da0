subdir('kmeans')
subdir('tree')
subdir('mixture')
subdir('dbscan')
