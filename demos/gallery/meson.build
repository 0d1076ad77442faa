gallery_sources = files(
  'choice.c',
  'clamp.c',
  'hero.c',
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
  'row.c',
  'share-card.c',
  'snippet.c',
  'style.c',
  'template-dialog.c',
  'widgets.c',
  'window.c',
)

# The tests link all but main(). Nothing names the resources, so the archive is linked whole.
gallery_dep = declare_dependency(
  link_whole: static_library(
    'gallery',
    gallery_sources,
    gnome.compile_resources('gallery-resources', 'gallery.gresource.xml'),
    dependencies: mien_gtk_dep,
  ),
  include_directories: '..',
  dependencies: mien_gtk_dep,
)
