studio_dependencies = [
  app_dep,
  mien_svg_dep,
  dependency('libcjson', include_type: 'system'),
  sndfile,
  cc.find_library('m', required: false),
]

# The tests link all of the program but its main(). Of src/, it includes only the SVG reader, and
# base/ for limits, files and text.
studio_dep = declare_dependency(
  link_whole: static_library(
    'studio',
    'body.c',
    'document.c',
    'export.c',
    'face-frame.c',
    'fields.c',
    'json-member.c',
    'lip-sync.c',
    'mapping.c',
    'overview.c',
    'record.c',
    'shape-page.c',
    'shape.c',
    'wav.c',
    'wear.c',
    'widgets.c',
    'window.c',
    'workbench.c',
    json_token_source,
    gnome.compile_resources('studio-resources', 'studio.gresource.xml'),
    link_with: app_widgets,
    include_directories: '../..',
    dependencies: studio_dependencies,
  ),
  include_directories: ['..', '../..'],
  dependencies: studio_dependencies,
)

executable('mien-studio', 'main.c', dependencies: studio_dep, install: true)

install_data('mien-studio.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_man('mien-studio.1')
