core_sources += files(
  'dial-art.c',
  'dial.c',
  'effect.c',
  'hud-text.c',
  'hud.c',
  'overlay.c',
)
