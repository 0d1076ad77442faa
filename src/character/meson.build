core_sources += files(
  'character-body.c',
  'character-draw.c',
  'character-override.c',
  'character-page.c',
  'character-perform.c',
  'character-pose.c',
  'character-prompt.c',
  'character-time.c',
  'character.c',
  'framebuffer.c',
  'settings.c',
  'source.c',
  'stage.c',
)

without_live2d_source = files('without-live2d.c')
without_lowpoly_source = files('without-lowpoly.c')
