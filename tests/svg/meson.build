if not build_svg
  subdir_done()
endif

executable('check-drawings', 'check-drawings.c', 'likeness.c', dependencies: [mien_svg_dep, svg_dependencies])
