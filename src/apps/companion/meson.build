companion_resources = gnome.compile_resources('companion-resources', 'companion.gresource.xml')

# The tests link all of the program but its main(). Of src/, it includes cli/wire.h and apps/common.
companion_includes = include_directories('.', '../..')
companion_dep = declare_dependency(
  link_whole: static_library(
    'companion',
    'model.c',
    'row.c',
    'server.c',
    'setup-dialog.c',
    'window.c',
    wire_source,
    companion_resources,
    link_with: app_widgets,
    include_directories: companion_includes,
    dependencies: app_dep,
  ),
  include_directories: companion_includes,
  dependencies: app_dep,
)

mien_companion = executable('mien-companion', 'main.c', dependencies: companion_dep, install: true)

install_data('mien-companion.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_man('mien-companion.1')
