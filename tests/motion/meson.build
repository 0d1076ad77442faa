property_sources = files('../support/probe.c', '../support/shuffle.c')

suites += {'motion': files('test-clip.c', 'test-crossfade.c', 'test-life.c', 'test-mixer.c') + property_sources}
