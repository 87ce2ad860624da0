foreach name : ['dataset', 'extended', 'formats', 'forms', 'large', 'lines', 'roles']
  unit_tests += {'table/' + name: files('examples.c')}
endforeach
simd_tests += ['table/large']
