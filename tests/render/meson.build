foreach name : ['cpu', 'gl']
  unit_tests += {'render' / name: files('pictures.c')}
endforeach
unit_tests += {'render/cloud': files('pictures.c') + baseline}
unit_tests += {'render/svg': [files('pictures.c', '../encode/clip.c'), scratch]}
simd_tests += ['render/cloud', 'render/cpu']
