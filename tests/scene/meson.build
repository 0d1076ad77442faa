suites += {
  'scene': files(
    'test-boolean.c',
    'test-color-glyphs.c',
    'test-fonts.c',
    'test-path-data.c',
    'test-path.c',
    'test-scene.c',
    'test-text.c',
    'test-texture.c',
  ),
}
