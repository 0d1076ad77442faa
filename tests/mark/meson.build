suites += {
  'mark': files('test-bounds.c', 'test-faces.c', 'test-inks.c', 'test-sizes.c') + property_sources,
}
