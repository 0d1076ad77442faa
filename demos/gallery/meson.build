gallery_sources = files(
  'choice-row.c',
  'page.c',
  'pages/bodies.c',
  'pages/boot.c',
  'pages/cast.c',
  'pages/catalog.c',
  'pages/chat.c',
  'pages/playground.c',
  'pages/resources.c',
  'pages/restricted.c',
  'pages/roster.c',
  'pages/template.c',
  'pages/walkthrough.c',
  'share-card.c',
  'widgets.c',
  'window.c',
)

# The tests link all but main(). Nothing names the resources, so the archive is linked whole.
gallery_dep = declare_dependency(
  link_whole: static_library(
    'gallery',
    gallery_sources,
    gnome.compile_resources('gallery-resources', 'gallery.gresource.xml'),
    c_args: '-DDEMOS_DIR="@0@"'.format(meson.project_source_root() / 'demos'),
    include_directories: '../../src',
    dependencies: app_dep,
  ),
  link_with: app_widgets,
  include_directories: ['..', '../../src'],
  dependencies: app_dep,
)
