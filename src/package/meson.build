core_sources += files('document.c', 'package.c', 'profile.c', 'read.c', 'registry.c', 'unwrap.c', 'wear.c')
