# Each folder adds to `unit_tests`: 'folder/name' is built from folder/name.c and the files listed
# with it. Those also in `simd_tests` run once for each instruction set.
unit_tests = {}
simd_tests = []

subdir('util')
subdir('table')
subdir('space')
subdir('method')
subdir('model')
subdir('draw')
subdir('scene')
subdir('render')
subdir('encode')
subdir('window')
subdir('cli')
subdir('tools')

foreach path, extra_sources : unit_tests
  name = path.underscorify()
  program = executable(name, path + '.c', extra_sources,
    dependencies: core,
    build_by_default: false,
  )
  foreach set : path in simd_tests ? instruction_sets.keys() : ['']
    test(set == '' ? name : name + '_' + set, program,
      env: {
        'KREEL_SIMD': set,
        'G_TEST_SRCDIR': meson.project_source_root(),
        'OMP_WAIT_POLICY': 'passive',
      },
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach
