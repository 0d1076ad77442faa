if not has_every_body
  subdir_done()
endif

host_sources = files('crowd.c', 'host.c') + property_sources

suites += {
  'endurance': host_sources + files('test-threads.c') + (
    cc.has_function('mallinfo2') ? files('test-soak.c') : []
  ),
}

if get_option('b_sanitize') == 'thread'
  wraps = []
  foreach function : [
    'g_atomic_rc_box_release_full',
    'g_cond_wait',
    'g_mutex_lock',
    'g_mutex_unlock',
    'g_once_init_enter',
    'g_once_init_leave',
  ]
    wraps += f'-Wl,--wrap=@function@'
  endforeach
  executable(
    'race',
    'glib-order.c',
    'race.c',
    host_sources,
    link_args: wraps,
    dependencies: [support_dep, mien_internal_dep],
  )
endif
