gallery_sources = files(
  'page.c',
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
    app_style_source,
    gnome.compile_resources('gallery-resources', 'gallery.gresource.xml'),
    c_args: app_c_args,
    link_with: app_widgets,
    include_directories: '../../src',
    dependencies: mien_gtk_dep,
  ),
  include_directories: ['..', '../../src'],
  dependencies: mien_gtk_dep,
)
