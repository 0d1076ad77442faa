python = find_program('python3')

sanitizers = get_option('b_sanitize')
compiler = cc.cmd_array() + (sanitizers == 'none' ? [] : [f'-fsanitize=@sanitizers@'])
project_environment = test_environment + {
  'PYTHONDONTWRITEBYTECODE': '1',
  'MIEN_BUILD_ROOT': meson.project_build_root(),
  'CC': ' '.join(compiler),
}

libraries = gtk.found() ? [libmien, libmien_gtk] : [libmien]
project_tests = ['baseline', 'example', 'headers', 'install', 'layers', 'symbols']
foreach name : project_tests + (has_every_body ? ['schemas'] : [])
  test(
    f'project-@name@',
    python,
    args: files(f'test_@name@.py'),
    depends: [libraries, mien_command, build_gir ? mien_gir : []],
    env: project_environment,
    timeout: 300,
  )
endforeach

test(
  'project-shells',
  python,
  args: files('test_shells.py'),
  depends: [mien_command, is_variable('command_manual') ? command_manual : []],
  env: project_environment,
  timeout: 300,
)

# What -Dlive2d=disabled -Dlowpoly=disabled builds, from the objects that this build has anyway.
bodiless_arguments = ['-DWITHOUT_LIVE2D', '-DWITHOUT_LOWPOLY']
bodiless = static_library(
  'bodiless',
  switched_sources,
  c_args: bodiless_arguments,
  objects: libmien_internal.extract_objects(core_sources, generated_sources),
  dependencies: mien_internal_dep.partial_dependency(compile_args: true, includes: true),
)
test(
  'project-bodiless',
  python,
  args: files('test_bodiless.py'),
  depends: [
    mien_command,
    executable(
      'mien-bodiless',
      command_main,
      c_args: bodiless_arguments,
      objects: mien_command.extract_objects(command_sources),
      link_whole: bodiless,
      dependencies: [
        mien_internal_dep.partial_dependency(compile_args: true, includes: true),
        [gobject, gio, cairo, private_dependencies, command_dependencies],
      ],
    ),
  ],
  env: project_environment,
  timeout: 300,
)

# ./dev distcheck builds this. Here the linters learn its flags.
if gtk.found()
  executable('dist-widget', '../dist/widget.c', dependencies: mien_gtk_dep, build_by_default: false)
endif

# The manual shows every body. Its examples that need a display are run from ../gtk.
has_manual_test = has_every_body and libarchive.found()
manual_test = files('test_manual.py')
manual_targets = [libraries, mien_command, build_gir ? mien_gir : []]
if has_manual_test
  test(
    'project-manual',
    python,
    args: [manual_test, 'Text', 'Examples'],
    depends: manual_targets,
    env: project_environment,
    timeout: 300,
  )
endif

if sanitizers == 'address,undefined'
  test(
    'project-sanitizers',
    python,
    args: files('test_sanitizers.py'),
    depends: executable('canary', 'canary.c', dependencies: [criterion, gobject]),
    env: project_environment,
    timeout: 300,
  )
endif
