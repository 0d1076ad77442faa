core_sources += files(
  'bone.c',
  'channel.c',
  'fading-stroke.c',
  'jumps.c',
  'layer.c',
  'polyline.c',
  'skeleton.c',
  'timeline.c',
  'track.c',
)
