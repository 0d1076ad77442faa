core_sources += files(
  'clip.c',
  'crossfade.c',
  'expression.c',
  'layers.c',
  'life.c',
  'lip-sync.c',
  'mixer-compose.c',
  'mixer.c',
  'parameter.c',
  'sampler.c',
  'still.c',
  'viseme.c',
)
