core_sources = []
foreach folder : [
  'base',
  'scene',
  'raster',
  'keyframes',
  'text',
  'formats',
  'golden',
  'motion',
  'face',
  'director',
  'overlay',
  'bodies',
  'package',
  'character',
  'compose',
  'animation',
  'agent',
]
  subdir(folder)
endforeach

mien_sources = core_sources + switched_sources
mien_sources += build_live2d ? live2d_sources : []
mien_sources += build_lowpoly ? lowpoly_sources : []

configure_file(
  output: 'config.h',
  configuration: {
    'MIEN_VERSION': '"@0@"'.format(meson.project_version()),
    'MIEN_ART_REVISION': fs.read('../golden/revision.txt').split()[0].to_int(),
  },
)

built_in_resource = gnome.compile_resources(
  'built-in-data',
  'data.gresource.xml',
  source_dir: '..',
  c_name: 'mien_data',
)
enum_types = gnome.mkenums(
  'enums',
  sources: [
    '../include/mien/mien-animation.h',
    '../include/mien/mien-enums.h',
    '../include/mien/mien-error.h',
  ],
  c_template: 'base/enums.c.in',
)
generated_sources = [built_in_resource[0], enum_types]

internal_includes = [public_includes, include_directories('.')]

# The command and the tests link this, to reach what the installed library hides.
libmien_internal = static_library(
  'mien-internal',
  mien_sources,
  built_in_resource,
  enum_types,
  c_args: ['-DMIEN_COMPILATION', '-DG_LOG_DOMAIN="Mien"', feature_arguments],
  include_directories: internal_includes,
  dependencies: [
    [gobject, gio, cairo, private_dependencies],
    libarchive.partial_dependency(compile_args: true, includes: true),
    libwebp.partial_dependency(compile_args: true, includes: true),
    pixbuf.partial_dependency(compile_args: true, includes: true),
  ],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
mien_internal_dep = declare_dependency(
  compile_args: '-DMIEN_COMPILATION',
  include_directories: internal_includes,
  link_with: libmien_internal,
  dependencies: [gobject, gio, cairo, private_dependencies],
)

mien_symbols = meson.current_source_dir() / 'mien.map'
libmien = library(
  f'mien-@api_version@',
  objects: libmien_internal.extract_all_objects(recursive: false),
  dependencies: [gobject, gio, cairo, private_dependencies],
  link_args: cc.get_supported_link_arguments(f'-Wl,--version-script=@mien_symbols@'),
  link_depends: mien_symbols,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
mien_dep = declare_dependency(
  include_directories: public_includes,
  link_with: libmien,
  dependencies: [gobject, gio, cairo],
)
meson.override_dependency(f'mien-@api_version@', mien_dep)

pkgconfig.generate(
  libmien,
  name: 'Mien',
  filebase: f'mien-@api_version@',
  description: 'Living vector characters for AI agents',
  subdirs: f'mien-@api_version@',
  requires: ['gobject-2.0', 'gio-2.0', 'cairo'],
)

if build_gir
  mien_gir = gnome.generate_gir(
    libmien,
    sources: mien_headers + mien_sources,
    namespace: 'Mien',
    nsversion: api_version,
    header: 'mien/mien.h',
    export_packages: f'mien-@api_version@',
    includes: ['GObject-2.0', 'Gio-2.0', 'cairo-1.0'],
    include_directories: internal_includes,
    extra_args: ['-DMIEN_COMPILATION', '--quiet', '--warn-all'],
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif

if build_vapi
  mien_vapi = gnome.generate_vapi(
    f'mien-@api_version@',
    sources: mien_gir[0],
    packages: ['gio-2.0', 'cairo'],
    install: true,
  )
endif

subdir('svg')
subdir('cli')
if gtk.found()
  subdir('gtk')
endif
if build_apps
  subdir('apps')
endif
