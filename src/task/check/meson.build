sources += files(
  'answer.c',
  'causes.c',
  'diagnosis.c',
  'forms.c',
  'method.c',
  'path.c',
  'search.c',
  'variant.c',
  'words.c',
)
