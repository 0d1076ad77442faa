core_sources += files(
  'animation.c',
  'player.c',
  'recording.c',
  'script.c',
)
