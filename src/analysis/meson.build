sources += files(
  'analysis.c',
  'memo.c',
  'compare/comparison.c',
  'compare/method.c',
  'compare/variations.c',
  'compare/words.c',
)
