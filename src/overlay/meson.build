core_sources += files(
  'dial-art.c',
  'dial-pen.c',
  'dial-reading.c',
  'dial.c',
  'effect.c',
  'hud-json.c',
  'hud-text.c',
  'hud.c',
  'overlay.c',
)
