core_sources += files(
  'canvas.c',
  'card.c',
  'describe.c',
  'face-box.c',
  'footprint.c',
  'sheet.c',
  'stack.c',
)
