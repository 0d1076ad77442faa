core_sources += files(
  'figure.c',
  'hand.c',
  'placement.c',
  'kaomoji.c',
  'mark.c',
  'pixel-stamp.c',
  'pixel.c',
  'vector.c',
)
