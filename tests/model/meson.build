unit_tests += {'model/damage': []}
