core_sources += files(
  'brush-avx2.c',
  'brush-sse2.c',
  'brush.c',
  'coverage.c',
  'image.c',
  'mesh-sink.c',
  'pixel-sink.c',
  'rasterizer.c',
  'reducer.c',
  'span.c',
  'triangle.c',
)
