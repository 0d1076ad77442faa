core_sources += files(
  'count.c',
  'dial-art.c',
  'dial.c',
  'effect.c',
  'hud-text.c',
  'hud.c',
  'overlay.c',
  'placement.c',
)
