unit_tests += {'scene/tree_scene': []}
scene_fixture = files('fixture.c')
unit_tests += {
  'scene/kmeans_film_test': scene_fixture,
  'scene/plot_test': scene_fixture,
}
