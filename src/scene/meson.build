core_sources += files(
  'font-map.c',
  'fonts.c',
  'glyph.c',
  'mesh-copy.c',
  'mesh.c',
  'path-data.c',
  'path.c',
  'scene.c',
  'text-layout.c',
  'text.c',
  'texture.c',
)
