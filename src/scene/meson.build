core_sources += files(
  'boolean.c',
  'contour.c',
  'gradient.c',
  'mesh.c',
  'mipmap.c',
  'path-data.c',
  'path.c',
  'scene.c',
  'simple.c',
  'stroke.c',
  'texture.c',
)
