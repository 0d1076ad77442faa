core_sources += files(
  'diff.c',
  'goldens.c',
)
