# Each folder adds to `sources`, and to `kernels` what is built once for each instruction set.
sources = []
kernels = []

# Data flows down this list, and a folder includes only those above it.
subdir('util')
subdir('report')
subdir('table')
subdir('space')
subdir('method')
subdir('analysis')
subdir('task')
subdir('model')
subdir('draw')
subdir('scene')
subdir('render')
subdir('encode')
subdir('window')
subdir('cli')

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mfma', '-mbmi', '-mbmi2', '-mpopcnt']
  instruction_sets += {
    'avx2': avx2,
    'avx512': avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl',
                      '-mprefer-vector-width=512'],
  }
endif

kernel_objects = []
foreach name, flags : instruction_sets
  kernel_objects += static_library(name, kernels,
    c_args: flags + ['-DSIMD_TARGET=' + name],
    dependencies: libraries,
  ).extract_all_objects(recursive: false)
endforeach

core = declare_dependency(
  link_with: static_library('kreel', sources, embedded,
    objects: kernel_objects,
    dependencies: libraries,
  ),
  include_directories: '.',
  dependencies: libraries,
)
