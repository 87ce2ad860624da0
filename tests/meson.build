# Each folder adds to `unit_tests`: 'folder/name' is built from folder/name.c and the files listed
# with it. Those also in `simd_tests` run once for each instruction set.
unit_tests = {}
simd_tests = []

subdir('util')
subdir('table')
subdir('space')
subdir('method')
subdir('task')
subdir('model')
subdir('draw')
subdir('scene')
subdir('render')
subdir('encode')
subdir('window')
subdir('cli')
subdir('page')
subdir('tools')

test_libraries = [core]
if get_option('b_sanitize') == 'thread'
  wraps = []
  foreach name : ['mutex_lock', 'mutex_unlock', 'once_init_enter', 'once_init_leave',
                  'atomic_rc_box_release_full',
                  'thread_pool_new', 'thread_pool_push', 'thread_pool_free']
    wraps += '-Wl,--wrap=g_' + name
  endforeach
  ordering = static_library('glib_ordering', 'util/posix/glib_ordering.c', dependencies: core)
  test_libraries += declare_dependency(link_whole: ordering, link_args: wraps)
endif

# A test's own code is not worth the optimiser's time, and what several share is compiled once.
test_settings = {
  'dependencies': test_libraries,
  'build_by_default': false,
  'override_options': ['optimization=1'],
  # Or GNU ld reads all that FFmpeg's libraries need, which is most of its time.
  'link_args': cc.get_supported_link_arguments('-Wl,--allow-shlib-undefined'),
}
fs = import('fs')
shared_objects = {}

foreach path, extra_sources : unit_tests
  objects = []
  foreach group : extra_sources
    foreach source : [] + group
      key = (fs.parent(source) / fs.name(source)).underscorify()
      if key not in shared_objects
        library = static_library(key, source, kwargs: test_settings)
        shared_objects += {key: library.extract_all_objects(recursive: false)}
      endif
      objects += shared_objects[key]
    endforeach
  endforeach
  name = path.underscorify()
  program = executable(name, path + '.c', objects: objects, kwargs: test_settings)
  foreach set : path in simd_tests ? instruction_sets.keys() : ['']
    test(set == '' ? name : name + '_' + set, program,
      env: {
        'KREEL_SIMD': set,
        'G_TEST_SRCDIR': meson.project_source_root(),
        'OMP_WAIT_POLICY': 'passive',
        'DBUS_SESSION_BUS_ADDRESS': 'disabled:', # or SDL forks, which can hang under ASan
      },
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach
