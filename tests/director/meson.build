suites += {'director': files('test-directives.c')}
