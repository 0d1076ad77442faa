suites += {
  'face': files(
    'test-catalog.c',
    'test-dye.c',
    'test-features.c',
    'test-hud.c',
    'test-look.c',
    'test-roster.c',
    'test-shape.c',
  ) + property_sources,
}
