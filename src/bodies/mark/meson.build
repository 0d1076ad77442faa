core_sources += files(
  'figure.c',
  'hand.c',
  'kaomoji.c',
  'limb-pose.c',
  'mark.c',
  'pixel-face.c',
  'pixel-grid.c',
  'pixel-stamp.c',
  'pixel.c',
  'vector-art.c',
  'vector-drawing.c',
  'vector.c',
)
