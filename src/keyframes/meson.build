core_sources += files(
  'bone.c',
  'channel.c',
  'polyline.c',
  'timeline.c',
  'track.c',
)
