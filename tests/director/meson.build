suites += {
  'director': files(
    'rig.c',
    'test-custom-states.c',
    'test-directives.c',
    'test-emotions.c',
    'test-fallback.c',
    'test-marks.c',
    'test-packs.c',
    'test-priority.c',
    'test-prompt.c',
    'test-speech.c',
  ) + property_sources,
}
