unit_tests += {
  'encode/encoding': [],
  'encode/export': [files('clip.c'), scratch],
  'encode/yuv': [],
}
simd_tests += ['encode/yuv']
