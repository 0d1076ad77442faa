core_sources += files(
  'canvas.c',
  'card.c',
  'describe.c',
  'footprint.c',
  'sheet.c',
  'stack.c',
)
