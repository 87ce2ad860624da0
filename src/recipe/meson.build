sources += files('centres.c', 'recipe.c')
