core_sources += files(
  'animation.c',
  'changes.c',
  'player.c',
  'script.c',
)
