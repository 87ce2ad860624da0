unit_tests += {'method/sweep/sweep': files('../../space/support.c', '../kmeans/support.c')}
