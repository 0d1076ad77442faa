suites += {'golden': files('cases.c', 'test-goldens.c')}
