core_sources += files(
  'animation.c',
  'changes.c',
  'player.c',
  'recording.c',
  'script.c',
)
