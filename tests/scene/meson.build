suites += {'scene': files('test-path-data.c', 'test-path.c', 'test-scene.c', 'test-text.c')}
