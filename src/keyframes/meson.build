core_sources += files(
  'bone.c',
  'channel.c',
  'timeline.c',
  'track.c',
)
