suites += {'character': files('test-animation.c', 'test-canvas.c', 'test-character.c', 'test-loop.c', 'test-time.c') + property_sources}
