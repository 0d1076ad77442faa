python = find_program('python3')

sanitizers = get_option('b_sanitize')
compiler = cc.cmd_array() + (sanitizers == 'none' ? [] : [f'-fsanitize=@sanitizers@'])
project_environment = test_environment + {
  'PYTHONDONTWRITEBYTECODE': '1',
  'MIEN_BUILD_ROOT': meson.project_build_root(),
  'CC': ' '.join(compiler),
}

libraries = gtk.found() ? [libmien, libmien_gtk] : [libmien]
foreach name : ['example', 'headers', 'install', 'layers', 'symbols']
  test(
    f'project-@name@',
    python,
    args: files(f'test_@name@.py'),
    depends: [libraries, mien_command, build_gir ? mien_gir : []],
    env: project_environment,
    timeout: 300,
  )
endforeach

# The examples that need a display are run from ../gtk.
manual_test = files('test_manual.py')
manual_targets = [libraries, mien_command, build_gir ? mien_gir : []]
test(
  'project-manual',
  python,
  args: [manual_test, 'Text', 'Examples'],
  depends: manual_targets,
  env: project_environment,
  timeout: 300,
)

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
