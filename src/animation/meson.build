core_sources += files(
  'animation.c',
  'budget.c',
  'player.c',
  'script.c',
  'states.c',
)
