sources += files(
  'answer.c',
  'causes.c',
  'checkpoint.c',
  'diagnosis.c',
  'forms.c',
  'task.c',
  'path.c',
  'search.c',
  'variant.c',
  'words.c',
)
