suites += {
  'mark': files('test-bounds.c', 'test-dials.c', 'test-faces.c', 'test-inks.c', 'test-sizes.c', 'test-states.c') + property_sources,
}
