foreach name : ['cpu', 'gl', 'svg']
  unit_tests += {'render' / name: files('pictures.c')}
endforeach
unit_tests += {'render/cloud': files('pictures.c') + baseline}
simd_tests += ['render/cloud', 'render/cpu']
