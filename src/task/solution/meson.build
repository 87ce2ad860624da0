sources += files('explanation.c', 'report.c', 'report_json.c', 'stability.c', 'task.c')
