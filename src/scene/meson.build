core_sources += files(
  'boolean.c',
  'contour.c',
  'mesh.c',
  'path-data.c',
  'path.c',
  'scene.c',
  'stroke.c',
  'texture.c',
)
