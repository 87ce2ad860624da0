sources += files('explanation.c', 'report.c', 'report_groups.c', 'report_json.c', 'stability.c', 'task.c')
