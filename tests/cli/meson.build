unit_tests += {'cli/command_line': [], 'cli/distance': []}
