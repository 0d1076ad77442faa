suites += {'character': files(
  'test-animation.c',
  'test-canvas.c',
  'test-card.c',
  'test-character.c',
  'test-loop.c',
  'test-stack.c',
  'test-time.c',
) + property_sources}
