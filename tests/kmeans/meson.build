foreach name : ['assign', 'lloyd', 'run', 'seeding', 'sweep']
  unit_tests += {'kmeans/' + name: files('support.c')}
endforeach
unit_tests += {'kmeans/scores': [], 'kmeans/search': files('support.c') + baseline}
simd_tests += ['kmeans/assign', 'kmeans/lloyd', 'kmeans/scores', 'kmeans/search']
