core_sources += files(
  'figure.c',
  'placement.c',
  'kaomoji.c',
  'mark.c',
  'pixel-stamp.c',
  'pixel.c',
  'vector.c',
)
