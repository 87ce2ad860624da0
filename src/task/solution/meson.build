sources += files(
  'explanation.c',
  'method.c',
  'report.c',
  'report_json.c',
  'solution.c',
)
