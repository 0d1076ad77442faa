suites += {
  'paint': files(
    'sketch.c',
    'test-cairo-sink.c',
    'test-diff.c',
    'test-goldens.c',
    'test-image.c',
    'test-locale.c',
    'test-mesh-blending.c',
    'test-mesh-sinks.c',
    'test-mesh-triangles.c',
    'test-overlap.c',
    'test-pdf.c',
    'test-picture.c',
    'test-pixel-sink.c',
    'test-svg-sink.c',
    'tiles.c',
  ),
}
