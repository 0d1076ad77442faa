companion_tests = executable(
  'test-companion',
  '../cli/fake-agents.c',
  '../cli/shell.c',
  '../gtk/window.c',
  'place.c',
  'test-model.c',
  'test-program.c',
  'test-server.c',
  'test-window.c',
  c_args: [
    '-DCOMMAND_FOLDER="@0@"'.format(fs.parent(mien_command.full_path())),
    '-DCOMPANION_FOLDER="@0@"'.format(fs.parent(mien_companion.full_path())),
  ],
  dependencies: [support_dep, companion_dep, private_dependencies],
)
test(
  'companion',
  xvfb_run,
  # The tests share a display, and so its keyboard focus.
  args: [xvfb_arguments, companion_tests, '--jobs=1'],
  depends: [mien_command, mien_companion],
  env: gtk_environment,
  # Two xvfb-runs that start together can pick the same display.
  is_parallel: false,
  timeout: 300,
)
