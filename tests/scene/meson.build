scene_fixture = scratch + files('fixture.c')
unit_tests += {'scene/kmeans_film': scene_fixture, 'scene/plot': scene_fixture, 'scene/tree_scene': []}
