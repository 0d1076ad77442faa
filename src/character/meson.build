core_sources += files(
  'character-body.c',
  'character-draw.c',
  'character-override.c',
  'character-perform.c',
  'character-settings.c',
  'character-speech.c',
  'character-time.c',
  'character-wear.c',
  'character.c',
  'settings.c',
  'source.c',
)
