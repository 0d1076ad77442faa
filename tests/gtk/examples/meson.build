examples = {'c': c_example.full_path()}
example_targets = [c_example]
if is_variable('vala_example')
  examples += {'vala': vala_example.full_path()}
  example_targets += vala_example
endif

# A sanitized library cannot be loaded into an interpreter that is not.
if build_gir and get_option('b_sanitize') == 'none'
  example_sources = meson.project_source_root() / 'demos'
  example_targets += [mien_gir[1], mien_gtk_gir[1]]
  gjs = find_program('gjs', required: false)
  if gjs.found()
    examples += {'gjs': [gjs.full_path(), '-m', example_sources / 'avatar.mjs']}
  endif
  foreach name : ['python3', '/usr/bin/python3']
    candidate = find_program(name, required: false)
    if candidate.found() and run_command(candidate, '-c', 'import gi', check: false).returncode() == 0
      examples += {'python': [candidate.full_path(), example_sources / 'avatar.py']}
      break
    endif
  endforeach
endif

# Without a bus, an application would try to start one.
example_environment = environment(gtk_environment + {'DBUS_SESSION_BUS_ADDRESS': 'disabled:'})
foreach variable : ['GI_TYPELIB_PATH', 'LD_LIBRARY_PATH']
  example_environment.prepend(
    variable,
    fs.parent(libmien.full_path()),
    fs.parent(libmien_gtk.full_path()),
  )
endforeach

foreach language, command : examples
  test(
    f'example-@language@',
    xvfb_run,
    args: [xvfb_arguments, python.full_path(), files('example.py'), command],
    env: example_environment,
    depends: example_targets,
    is_parallel: false,
    timeout: 300,
  )
endforeach
