unit_tests += {'render/gl': files('pictures.c')}
