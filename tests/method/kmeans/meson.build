foreach name : ['assign', 'lloyd', 'repeats', 'run', 'seeding']
  unit_tests += {'method/kmeans/' + name: files('support.c')}
endforeach
unit_tests += {'method/kmeans/search': files('support.c') + baseline}
simd_tests += ['method/kmeans/assign', 'method/kmeans/lloyd', 'method/kmeans/search']
