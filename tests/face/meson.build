suites += {
  'face': files(
    'test-cast.c',
    'test-catalog.c',
    'test-color-spec.c',
    'test-entries.c',
    'test-features.c',
    'test-hud.c',
    'test-look-text.c',
    'test-look.c',
    'test-outfit.c',
    'test-roster.c',
    'test-seating.c',
    'test-shape-parts.c',
    'test-shape.c',
    'test-shortcuts.c',
    'test-tables.c',
  ) + property_sources,
}
