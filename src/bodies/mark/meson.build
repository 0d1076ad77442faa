core_sources += files(
  'figure.c',
  'hands.c',
  'kaomoji-spell.c',
  'kaomoji.c',
  'mark.c',
  'pixel-face.c',
  'pixel-grid.c',
  'pixel-stamp.c',
  'pixel.c',
  'series.c',
  'vector.c',
)
