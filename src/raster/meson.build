core_sources += files(
  'boundary.c',
  'brush-avx2.c',
  'brush-sse2.c',
  'brush.c',
  'coverage.c',
  'image.c',
  'mesh-sink.c',
  'mesh-stack.c',
  'pixel-sink.c',
  'rasterizer.c',
  'span.c',
  'triangle.c',
)
