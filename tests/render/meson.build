foreach name : ['cloud', 'cpu', 'gl', 'svg']
  unit_tests += {'render' / name: files('pictures.c')}
endforeach
simd_tests += ['render/cloud', 'render/cpu']
