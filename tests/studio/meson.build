if not has_every_body or not libarchive.found() or not find_program('xdotool', required: tests_option).found()
  subdir_done()
endif

studio_tests = executable(
  'test-studio',
  '../gtk/window.c',
  'drive.c',
  'test-editing.c',
  'test-files.c',
  'test-wear.c',
  build_svg ? 'test-shapes.c' : [],
  c_args: '-DMIEN_COMMAND="@0@"'.format(mien_command.full_path()),
  dependencies: [support_dep, studio_dep],
)
test(
  'studio',
  xvfb_run,
  args: [
    # Its own range of displays, as two xvfb-runs that start together can pick the same one.
    ['--server-num=400', '--auto-servernum', '--server-args=-screen 0 1280x1024x24 -noreset'],
    # The tests share a display, and so its keyboard focus.
    [studio_tests, '--jobs=1'],
  ],
  depends: mien_command,
  # The file chooser must be GTK's own, and not the desktop's.
  env: gtk_environment + {'DBUS_SESSION_BUS_ADDRESS': 'disabled:', 'GIO_USE_VFS': 'local'},
  timeout: 300,
)
