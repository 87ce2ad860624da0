unit_tests += {
  'method/scores/scores': [],
  'method/scores/explaining': files('../../space/support.c', '../kmeans/support.c'),
}
simd_tests += ['method/scores/scores', 'method/scores/explaining']
