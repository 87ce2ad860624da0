sources += files(
  'advice.c',
  'explanation.c',
  'method.c',
  'report.c',
  'report_json.c',
  'solution.c',
)
