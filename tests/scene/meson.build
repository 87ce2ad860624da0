unit_tests += {'scene/tree_scene': []}
