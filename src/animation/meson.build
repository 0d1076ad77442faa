core_sources += files(
  'animation.c',
  'player.c',
  'script.c',
  'states.c',
)
