suites += {'character': files('test-canvas.c', 'test-character.c', 'test-time.c') + property_sources}
