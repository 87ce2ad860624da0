baseline = files('baseline.c')
scratch = files('scratch.c')
unit_tests += {'util/memory': [], 'util/outfile': scratch, 'util/text': []}
