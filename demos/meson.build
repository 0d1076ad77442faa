executable('still', 'still.c', dependencies: mien_dep)

if gtk.found()
  executable('mien-demo', 'gallery/controls.c', 'gallery/main.c', dependencies: mien_gtk_dep)
  subdir('companion')
endif
