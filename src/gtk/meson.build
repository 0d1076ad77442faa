mien_gtk_sources = files(
  'actor-appearance.c',
  'actor.c',
  'avatar-stack.c',
  'avatar.c',
  'describe.c',
  'driver.c',
  'field.c',
  'figure.c',
  'frame-scheduler.c',
  'hud-plate.c',
  'icon.c',
  'init.c',
  'label.c',
  'paintable.c',
  'photo.c',
  'picker-button.c',
  'picker-choices.c',
  'picker-color.c',
  'picker-edits.c',
  'picker.c',
  'rest.c',
  'stack-member.c',
  'style.c',
  'texture-cache.c',
  'wearer-cast.c',
  'wearer-traits.c',
  'wearer.c',
)

mien_gtk_resources = gnome.compile_resources('resources', 'resources.xml', c_name: 'mien_gtk')

gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')

mien_gtk_symbols = meson.current_source_dir() / 'mien-gtk.map'
libmien_gtk = library(
  f'mien-gtk-@api_version@',
  mien_gtk_sources,
  mien_gtk_resources,
  c_args: [
    '-DMIEN_GTK_COMPILATION',
    '-DG_LOG_DOMAIN="MienGtk"',
    f'-DGETTEXT_PACKAGE="mien-gtk-@api_version@"',
    '-DLOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  ],
  dependencies: [mien_dep, gtk, gmodule, cc.find_library('m', required: false)],
  gnu_symbol_visibility: 'hidden',
  link_args: cc.get_supported_link_arguments(f'-Wl,--version-script=@mien_gtk_symbols@'),
  link_depends: mien_gtk_symbols,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
mien_gtk_dep = declare_dependency(link_with: libmien_gtk, dependencies: [mien_dep, gtk])
meson.override_dependency(f'mien-gtk-@api_version@', mien_gtk_dep)

pkgconfig.generate(
  libmien_gtk,
  name: 'MienGtk',
  filebase: f'mien-gtk-@api_version@',
  description: 'GTK 4 widgets for Mien characters',
  subdirs: f'mien-@api_version@',
  requires: [libmien, 'gtk4'],
)

if build_gir
  mien_gtk_gir = gnome.generate_gir(
    libmien_gtk,
    sources: mien_gtk_headers + mien_gtk_sources,
    namespace: 'MienGtk',
    nsversion: api_version,
    identifier_prefix: 'MienGtk',
    symbol_prefix: 'mien_gtk',
    header: 'mien-gtk/mien-gtk.h',
    export_packages: f'mien-gtk-@api_version@',
    includes: [mien_gir[0], 'Gtk-4.0'],
    dependencies: mien_dep,
    extra_args: ['-DMIEN_GTK_COMPILATION', '--quiet', '--warn-all'],
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif

if build_vapi
  mien_gtk_vapi = gnome.generate_vapi(
    f'mien-gtk-@api_version@',
    sources: mien_gtk_gir[0],
    packages: [mien_vapi, 'gtk4'],
    install: true,
  )
endif

subdir('po')
