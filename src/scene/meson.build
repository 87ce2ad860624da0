sources += files(
  'axes.c',
  'box.c',
  'chart.c',
  'cluster_list.c',
  'heading.c',
  'lens.c',
  'marks.c',
  'plot.c',
  'stage.c',
  'theme.c',
  'ticks.c',
)
