foreach name : ['dataset', 'extended', 'formats', 'forms', 'large', 'lines', 'roles', 'samples',
                'totals', 'typed']
  unit_tests += {'table/' + name: files('examples.c')}
endforeach
simd_tests += ['table/large']

# The fuzz targets, on their seeds. tools/fuzz searches for more.
fuzz = meson.project_source_root() / 'tests' / 'fuzz'
foreach name : ['archive', 'arff', 'delimited', 'libsvm', 'npy', 'number', 'options', 'picture',
                'workbook']
  test('fuzz_' + name,
    executable('fuzz_' + name, fuzz / name + '.c', fuzz / 'fuzz.c', fuzz / 'replay.c',
      dependencies: core,
      build_by_default: false,
    ),
    args: fuzz / 'seeds' / name,
    timeout: 600,
  )
endforeach
