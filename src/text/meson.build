core_sources += files(
  'bitmap.c',
  'font-map.c',
  'fonts.c',
  'glyph.c',
  'lettering.c',
  'text-layout.c',
  'text.c',
)
