core_sources += files('brush.c', 'coverage.c', 'image.c', 'kernels-avx2.c', 'kernels-neon.c',
                      'kernels-sse2.c', 'mesh-levels.c', 'mesh-sink.c', 'pixel-sink.c',
                      'rasterizer.c', 'redraw.c', 'reducer.c', 'shader.c', 'span.c', 'triangle.c', )
