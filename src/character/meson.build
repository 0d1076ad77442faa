core_sources += files(
  'character-body.c',
  'character-draw.c',
  'character-override.c',
  'character-perform.c',
  'character-settings.c',
  'character-time.c',
  'character.c',
  'settings.c',
  'source.c',
)

without_live2d_source = files('without-live2d.c')
without_lowpoly_source = files('without-lowpoly.c')
