core_sources += files(
  'apng.c',
  'cairo-sink.c',
  'dotlottie.c',
  'format.c',
  'gif.c',
  'holes.c',
  'image-file.c',
  'image-header.c',
  'keyframes.c',
  'lottie-property.c',
  'lottie.c',
  'pdf.c',
  'picture.c',
  'png-file.c',
  'sprites.c',
  'svg-document.c',
  'svg-motion.c',
  'svg.c',
  'terminal.c',
  'webp.c',
)
core_sources += files(pixbuf.found() ? 'pixbuf.c' : 'pixbuf-off.c')
core_sources += files(libwebp.found() ? 'webp-encoder.c' : 'webp-encoder-off.c')
