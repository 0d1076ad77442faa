suites += {
  'mark': files(
    'test-acting.c',
  'test-badges.c',
    'test-bounds.c',
    'test-dials.c',
    'test-faces.c',
    'test-inks.c',
    'test-kaomoji.c',
    'test-limbs.c',
    'test-own-colors.c',
    'test-pixel.c',
    'test-redraw.c',
    'test-series.c',
    'test-sizes.c',
    'test-states.c',
    'test-wild-entries.c',
  ) + property_sources,
}
