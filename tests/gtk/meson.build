xvfb_run = find_program('xvfb-run', required: tests_option)
if not xvfb_run.found()
  subdir_done()
endif

gtk_environment = test_environment + {
  # GTK never frees its display, themes and caches. The tests check finalization themselves.
  'ASAN_OPTIONS': test_environment['ASAN_OPTIONS'] + ':detect_leaks=0',
  # Nothing may depend on the desktop that the tests are run from.
  'GDK_BACKEND': 'x11',
  'GDK_SCALE': '1',
  'GSETTINGS_BACKEND': 'memory',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'test',
  'GTK_THEME': 'Default',
}
# Loading OpenGL would take longer than the tests do.
if gtk.version().version_compare('>= 4.16')
  gtk_environment += {'GDK_DISABLE': 'gl'}
else
  gtk_environment += {'GDK_DEBUG': 'gl-disable'}
endif
# By default the server resets between clients, and turns away one that comes meanwhile.
xvfb_arguments = ['--auto-servernum', '--server-args=-screen 0 640x480x24 -noreset']

gtk_tests = executable(
  'test-gtk',
  'drawing.c',
  'motion.c',
  'pacing.c',
  'package.c',
  'paintable.c',
  'parts.c',
  'properties.c',
  'rest.c',
  'sharing.c',
  'surroundings.c',
  'wear.c',
  'window.c',
  dependencies: [support_dep, mien_gtk_dep],
)
gtk_options = {'env': gtk_environment, 'depends': build_live2d ? models : [], 'timeout': 300}
test('gtk', xvfb_run, args: [xvfb_arguments, gtk_tests], kwargs: gtk_options)

scale_tests = executable(
  'test-scale',
  'scale.c',
  'window.c',
  dependencies: [support_dep, mien_gtk_dep, cc.find_library('m', required: false)],
)
test(
  'gtk-scale',
  xvfb_run,
  args: [xvfb_arguments, scale_tests],
  env: gtk_environment + {'GDK_SCALE': '2', 'TEST_SCALE': '2'},
  is_parallel: false,
  timeout: 300,
)

if find_program('weston', required: tests_option).found()
  weston_run = find_program('weston-run.sh')
  test('gtk-wayland', weston_run, args: ['1', gtk_tests], kwargs: gtk_options)
  test(
    'gtk-wayland-scale',
    weston_run,
    args: ['2', scale_tests],
    env: gtk_environment + {'TEST_SCALE': '2'},
    timeout: 300,
  )
endif

if find_program('xdotool', required: tests_option).found()
  test(
    'gtk-pointer',
    xvfb_run,
    args: [
      xvfb_arguments,
      executable('test-pointer', 'pointer.c', 'window.c', dependencies: [support_dep, mien_gtk_dep]),
      '--jobs=1',
    ],
    env: gtk_environment,
    is_parallel: false,
    timeout: 300,
  )
endif

widget_tests = executable(
  'test-widgets',
  'avatar-stack.c',
  'composites.c',
  'labels.c',
  'parts.c',
  'picker.c',
  'settings.c',
  'window.c',
  dependencies: [support_dep, mien_gtk_dep],
)
test(
  'gtk-widgets',
  xvfb_run,
  args: [xvfb_arguments, widget_tests],
  env: gtk_environment,
  depends: has_translations ? translations : [],
  is_parallel: false,
  timeout: 300,
)

test_adwaita = dependency('libadwaita-1', required: false, include_type: 'system')
if test_adwaita.found()
  adwaita_tests = executable(
    'test-adwaita',
    'adwaita.c',
    'parts.c',
    'window.c',
    dependencies: [support_dep, mien_gtk_dep, test_adwaita],
  )
  test(
    'gtk-adwaita',
    xvfb_run,
    args: [xvfb_arguments, adwaita_tests],
    env: gtk_environment,
    is_parallel: false,
    timeout: 300,
  )
endif

if has_translations
  translations_test = files('translations.py')
  test('gtk-translations', python, args: [translations_test, 'src/gtk', '--', xgettext_arguments])
  if build_apps
    test(
      'apps-translations',
      python,
      args: [translations_test, 'src/apps', 'demos/gallery', '--', app_xgettext_arguments],
    )
  endif
endif

if find_program('xdotool', required: false).found()
  keyboard_tests = executable(
    'test-keyboard',
    'keyboard.c',
    'parts.c',
    'window.c',
    dependencies: [support_dep, mien_gtk_dep],
  )
  test(
    'gtk-keyboard',
    xvfb_run,
    args: [xvfb_arguments, keyboard_tests, '--jobs=1'],
    env: gtk_environment,
    is_parallel: false,
    timeout: 300,
  )
  if demos_option.allowed() and find_program('import', required: tests_option).found()
    subdir('examples')
  endif
endif

if has_manual_test
  test(
    'project-manual-gtk',
    xvfb_run,
    args: [xvfb_arguments, python.full_path(), manual_test, 'GtkExamples'],
    # A VAPI is no target that a test can name, but the Vala example brings both up to date.
    depends: [manual_targets, build_gir ? mien_gtk_gir : [], get_variable('vala_example', [])],
    env: project_environment + gtk_environment + {'DBUS_SESSION_BUS_ADDRESS': 'disabled:'},
    is_parallel: false,
    timeout: 300,
  )
endif

# A sanitized library cannot be loaded into a Python that is not.
if not build_gir or get_option('b_sanitize') != 'none'
  subdir_done()
endif

# The first Python on the path is often a private one, without PyGObject.
foreach name : ['python3', '/usr/bin/python3']
  gi_python = find_program(name, required: false)
  if gi_python.found() and run_command(gi_python, '-c', 'import gi', check: false).returncode() == 0
    bindings_environment = environment(gtk_environment)
    foreach variable : ['GI_TYPELIB_PATH', 'LD_LIBRARY_PATH']
      bindings_environment.prepend(
        variable,
        fs.parent(libmien.full_path()),
        fs.parent(libmien_gtk.full_path()),
      )
    endforeach
    test(
      'bindings',
      xvfb_run,
      args: [xvfb_arguments, gi_python.full_path(), files('bindings.py')],
      env: bindings_environment,
      depends: [mien_gir[1], mien_gtk_gir[1]],
      # Two xvfb-runs that start together can pick the same display.
      is_parallel: false,
      timeout: 300,
    )
    dbus_run_session = find_program('dbus-run-session', required: false)
    has_atspi = run_command(gi_python, '-c', 'import pyatspi', check: false).returncode() == 0
    if has_atspi and dbus_run_session.found() and test_adwaita.found()
      test(
        'gtk-accessibility',
        xvfb_run,
        args: [
          xvfb_arguments,
          dbus_run_session.full_path(),
          gi_python.full_path(),
          files('accessibility.py'),
        ],
        env: bindings_environment,
        depends: [mien_gir[1], mien_gtk_gir[1]],
        is_parallel: false,
        timeout: 300,
      )
    endif
    break
  endif
endforeach
