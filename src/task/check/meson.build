sources += files(
  'answer.c',
  'causes.c',
  'diagnosis.c',
  'forms.c',
  'task.c',
  'path.c',
  'search.c',
  'variant.c',
  'words.c',
)
