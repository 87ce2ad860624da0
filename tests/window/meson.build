unit_tests += {'window/input_test': [scene_fixture, files('driver.c')]}
