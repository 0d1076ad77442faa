suites += {
  'director': files(
    'rig.c',
    'test-directives.c',
    'test-fallback.c',
    'test-marks.c',
    'test-priority.c',
    'test-speech.c',
  ) + property_sources,
}
