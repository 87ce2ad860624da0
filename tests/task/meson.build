unit_tests += {'task/sweep': files('../space/support.c', '../method/kmeans/support.c')}
