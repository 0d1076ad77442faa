public_includes = include_directories('.')

subdir('mien')
if gtk.found()
  subdir('mien-gtk')
endif
