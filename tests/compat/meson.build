if not has_every_body
  subdir_done()
endif

suites += {'compat': files('meaning-entries.c', 'meaning-look.c', 'meaning-package.c', 'test-compat.c')}
