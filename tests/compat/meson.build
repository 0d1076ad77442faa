suites += {'compat': files('meaning-look.c', 'meaning-package.c', 'test-compat.c')}
