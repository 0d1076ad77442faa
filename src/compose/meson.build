core_sources += files(
  'canvas.c',
  'card-colors.c',
  'card-text.c',
  'card.c',
  'describe.c',
  'face-box.c',
  'footprint.c',
  'overflow.c',
  'sheet.c',
  'stack.c',
)
