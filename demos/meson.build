executable('still', 'still.c', dependencies: mien_dep)

if build_apps
  subdir('gallery')
  executable('mien-demo', 'gallery/main.c', dependencies: gallery_dep)
endif

if gtk.found()
  c_example = executable('avatar-c', 'avatar.c', dependencies: mien_gtk_dep)
endif

if gtk.found() and build_vapi and add_languages('vala', native: false, required: false)
  vala_example = executable(
    'avatar-vala',
    'avatar.vala',
    # The C is valac's.
    c_args: '-w',
    dependencies: [mien_gtk_dep, mien_vapi, mien_gtk_vapi],
  )
endif
