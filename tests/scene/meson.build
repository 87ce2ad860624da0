scene_fixture = scratch + files('fixture.c', 'iterations.c', 'reference.c')
foreach name : [
  'answer_scene',
  'compare_scene',
  'framing',
  'dbscan_scene',
  'half_steps',
  'kmeans_film',
  'legibility',
  'meaning',
  'mixture_scene',
  'opening',
  'photograph',
  'pictures',
  'plot',
  'result_scene',
  'stepping',
  'sweep_scene',
  'worked',
]
  unit_tests += {'scene/' + name: scene_fixture}
endforeach
foreach name : ['tree_dendrogram', 'tree_pointer', 'tree_scene']
  unit_tests += {'scene/' + name: scene_fixture + files('trees.c')}
endforeach
