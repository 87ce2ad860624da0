sources += files('scores_tally.c')
