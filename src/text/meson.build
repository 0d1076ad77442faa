core_sources += files(
  'fonts.c',
  'lettering.c',
  'text.c',
)
