unit_tests += {'draw/font': [], 'draw/list': []}
