core_sources += files('body.c', 'kind.c', 'photo.c')
