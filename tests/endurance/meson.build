endurance_sources = files('host.c', 'test-threads.c') + property_sources
endurance_link_args = []

if cc.has_function('mallinfo2')
  endurance_sources += files('test-soak.c')
endif

if get_option('b_sanitize') == 'thread'
  endurance_sources += files('glib-order.c')
  foreach function : [
    'g_atomic_rc_box_release_full',
    'g_mutex_lock',
    'g_mutex_unlock',
    'g_once_init_enter',
    'g_once_init_leave',
  ]
    endurance_link_args += f'-Wl,--wrap=@function@'
  endforeach
endif

test(
  'endurance',
  executable(
    'test-endurance',
    endurance_sources,
    link_args: endurance_link_args,
    dependencies: [support_dep, mien_internal_dep],
  ),
  env: test_environment,
  timeout: 300,
)
