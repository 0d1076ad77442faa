# Only their headers: library.c loads both when they are first needed.
svg_libraries = [
  dependency('librsvg-2.0', version: '>= 2.54', required: get_option('svg'), include_type: 'system'),
  dependency('libxml-2.0', version: '>= 2.9', required: get_option('svg'), include_type: 'system'),
]
build_svg = svg_libraries[0].found() and svg_libraries[1].found()

svg_sources = files('svg-off.c')
svg_dependencies = [mien_internal_dep]
if build_svg
  svg_sources = files(
    'document.c',
    'effects.c',
    'gradient.c',
    'library.c',
    'losses.c',
    'names.c',
    'node.c',
    'patch.c',
    'record.c',
    'roles.c',
    'rules.c',
    'screen.c',
    'stroke.c',
    'svg.c',
    'tidy.c',
    'touch-up.c',
    'trace.c',
    'weight.c',
    'write.c',
    'xml.c',
  )
  svg_dependencies += [
    dependency('cairo-svg', include_type: 'system'),
    dependency('gmodule-no-export-2.0', include_type: 'system'),
  ]
  foreach library : svg_libraries
    svg_dependencies += library.partial_dependency(compile_args: true, includes: true)
  endforeach
endif

# A program on the public API lists this after libmien, and gets from the internals only the
# helpers for paths, files, text, names and errors, which have no state.
mien_svg_dep = declare_dependency(
  include_directories: '..',
  link_with: static_library(
    'mien-svg',
    svg_sources,
    dependencies: svg_dependencies,
    implicit_include_directories: false,
    gnu_symbol_visibility: 'hidden',
  ),
)
