studio_dependencies = [
  mien_gtk_dep,
  dependency('libcjson', include_type: 'system'),
  dependency('sndfile', include_type: 'system'),
  cc.find_library('m', required: false),
]

# The tests link all of the program but its main(). Of src/, it includes base/json-token.h alone.
studio_dep = declare_dependency(
  link_whole: static_library(
    'studio',
    'binding.c',
    'body.c',
    'clips.c',
    'disk.c',
    'document.c',
    'export.c',
    'fields.c',
    'lip-sync.c',
    'look.c',
    'mapping.c',
    'overview.c',
    'packs.c',
    'parameters.c',
    'record.c',
    'reply.c',
    'split.c',
    'wav.c',
    'widgets.c',
    'window.c',
    app_style_source,
    json_token_source,
    gnome.compile_resources('studio-resources', 'studio.gresource.xml'),
    # What replaces the dialogs that GTK 4.10 deprecates is not in 4.8.
    c_args: '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    include_directories: '../..',
    dependencies: studio_dependencies,
  ),
  include_directories: ['..', '../..'],
  dependencies: studio_dependencies,
)

executable('mien-studio', 'main.c', dependencies: studio_dep, install: true)

install_data('mien-studio.desktop', install_dir: get_option('datadir') / 'applications')
install_data('mien-studio.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_man('mien-studio.1')
