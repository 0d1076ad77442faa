core_sources += files(
  'apng.c',
  'cairo-sink.c',
  'format.c',
  'gif.c',
  'holes.c',
  'image-file.c',
  'image-header.c',
  'pdf.c',
  'picture.c',
  'png-file.c',
  'sprites.c',
  'svg.c',
  'terminal.c',
)
core_sources += files(pixbuf.found() ? 'pixbuf.c' : 'pixbuf-off.c')
