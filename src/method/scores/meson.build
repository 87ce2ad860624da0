sources += files(
  'agreement.c',
  'davies_bouldin.c',
  'exemplars.c',
  'matching.c',
  'scores.c',
  'silhouette.c',
  'spread.c',
)
