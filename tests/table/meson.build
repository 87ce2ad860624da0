foreach name : ['dataset', 'formats', 'forms', 'large', 'roles']
  unit_tests += {'table/' + name: files('examples.c')}
endforeach
simd_tests += ['table/large']
