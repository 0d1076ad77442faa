executable('frames', 'frames.c', 'measure.c', dependencies: mien_internal_dep)
executable('loops', 'loops.c', 'measure.c', dependencies: mien_internal_dep)
executable('stills', 'stills.c', 'measure.c', dependencies: mien_internal_dep)

if build_lowpoly
  executable('facets', 'facets.c', 'measure.c', dependencies: mien_internal_dep)
  executable('specs', 'specs.c', 'measure.c', dependencies: mien_internal_dep)
endif
if cc.has_function('mallinfo2')
  executable('release', 'release.c', 'measure.c', dependencies: mien_dep)
  executable(
    'memory',
    'memory.c',
    'measure.c',
    '../support/allocations.c',
    dependencies: mien_internal_dep,
  )
endif
if cc.has_function('mallinfo2') and build_live2d
  executable(
    'meshes',
    'meshes.c',
    'cairo-triangles.c',
    'measure.c',
    '../support/posed-model.c',
    dependencies: mien_internal_dep,
  )
endif

if gtk.found()
  executable('sidebar', 'sidebar.c', 'measure.c', dependencies: mien_gtk_dep)
  executable('widgets', 'widgets.c', 'measure.c', dependencies: mien_gtk_dep)
endif
