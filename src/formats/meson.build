core_sources += files(
  'apng.c',
  'cairo-sink.c',
  'format.c',
  'gif.c',
  'holes.c',
  'pdf.c',
  'picture.c',
  'png-file.c',
  'sprites.c',
  'svg.c',
  'terminal.c',
)
