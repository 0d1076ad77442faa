# Without these, a sanitizer's finding or a GLib warning is printed and the test still passes.
test_environment = {
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
}

test_arguments = [
  # Optimizing Criterion's macros takes longer than running them.
  '-O0',
  '-U_FORTIFY_SOURCE',
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
  build_live2d ? [] : '-DWITHOUT_LIVE2D',
  build_lowpoly ? [] : '-DWITHOUT_LOWPOLY',
]

support_dep = declare_dependency(
  compile_args: test_arguments,
  include_directories: '.',
  link_with: static_library(
    'support',
    'support/support.c',
    c_args: test_arguments,
    dependencies: [mien_dep.partial_dependency(compile_args: true, includes: true), criterion],
  ),
  dependencies: criterion,
)

runs_under_qemu = meson.get_external_property('runs_under_qemu', false)
if runs_under_qemu
  support_dep = declare_dependency(sources: 'support/emulated-exec.c', dependencies: support_dep)
endif

# Some tests go through marks, models and specs alike.
has_every_body = build_live2d and build_lowpoly

# Each of these folders adds its sources here, and becomes one program.
suites = {}
foreach folder : ['base', 'scene', 'paint', 'keyframes', 'motion', 'face', 'mark', 'live2d', 'lowpoly', 'director', 'character', 'agent', 'svg', 'compat', 'golden', 'endurance']
  subdir(folder)
endforeach

foreach name, sources : suites
  test(
    name,
    executable(f'test-@name@', sources, dependencies: [support_dep, name == 'svg' ? svg_test_dependencies : [], mien_internal_dep]),
    env: test_environment,
    timeout: runs_under_qemu ? 1800 : 300,
  )
endforeach

subdir('cli')
if has_every_body and build_svg and libarchive.found() and pixbuf.found()
  subdir('fuzz')
endif
subdir('web')
subdir('project')
if gtk.found()
  subdir('gtk')
endif
if build_apps and xvfb_run.found()
  subdir('companion')
  subdir('gallery')
  subdir('studio')
endif
