core_sources += files(
  'fonts.c',
  'glyph.c',
  'lettering.c',
  'text.c',
)
