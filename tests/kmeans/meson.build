foreach name : ['assign', 'lloyd', 'run', 'search', 'seeding', 'sweep']
  unit_tests += {'kmeans/' + name: files('support.c')}
endforeach
unit_tests += {'kmeans/scores': []}
simd_tests += ['kmeans/assign', 'kmeans/lloyd', 'kmeans/scores', 'kmeans/search']
