foreach name : ['assign', 'lloyd', 'run', 'search', 'seeding']
  unit_tests += {'kmeans/' + name: files('support.c')}
endforeach
simd_tests += ['kmeans/assign', 'kmeans/lloyd', 'kmeans/search']
