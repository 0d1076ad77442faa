core_sources += files(
  'bone.c',
  'channel.c',
  'jumps.c',
  'polyline.c',
  'timeline.c',
  'track.c',
)
