if not build_svg
  subdir_done()
endif

svg_test_dependencies = [mien_svg_dep, svg_dependencies]
suites += {'svg': files('likeness.c', 'test-input.c', 'test-layers.c', 'test-pictures.c', 'import.c')}

executable('check-drawings', 'check-drawings.c', 'likeness.c', dependencies: svg_test_dependencies)
