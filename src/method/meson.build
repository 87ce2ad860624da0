sources += files(
  'advice.c',
  'centres_file.c',
  'classifier.c',
  'clustering.c',
  'method.c',
  'profile.c',
  'recipe.c',
  'start.c',
  'summary.c',
  'trial.c',
  'worked.c',
)

subdir('scores')
subdir('nearest')
subdir('iterative')
subdir('kmeans')
subdir('neighbours')
subdir('tree')
subdir('mixture')
subdir('dbscan')
