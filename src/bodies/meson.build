core_sources += files('asset.c', 'export.c', 'kind.c', 'loader.c', 'mark/kind.c')

# These are always built, and leave out the part that needs a feature which is off.
switched_sources = files('lowpoly/kind.c')
feature_arguments = [build_live2d ? [] : '-DWITHOUT_LIVE2D', build_lowpoly ? [] : '-DWITHOUT_LOWPOLY']

subdir('image')
subdir('live2d')
subdir('lowpoly')
subdir('mark')
