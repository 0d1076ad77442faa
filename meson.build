project(
  'mien', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

api_version = '1'
version_parts = meson.project_version().split('.')

cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
pkgconfig = import('pkgconfig')

add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  # Fused multiply-adds would make pictures depend on the processor.
  cc.get_supported_arguments('-ffp-contract=off'),
  # Without errno a square root is one instruction.
  cc.get_supported_arguments('-fno-math-errno'),
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wduplicated-branches',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wlogical-op',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Callbacks have fixed signatures.
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzz').enabled()
  checks = '-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow'
  add_project_arguments(checks, '-fno-sanitize-recover=all', language: 'c')
  add_project_link_arguments(checks, language: 'c')
endif

# As system headers, these are not held to our warnings.
gobject = dependency('gobject-2.0', version: '>= 2.74', include_type: 'system')
gio = dependency('gio-2.0', include_type: 'system')
cairo = dependency('cairo', version: '>= 1.16', include_type: 'system')
private_dependencies = [
  dependency('gmodule-no-export-2.0', include_type: 'system'),
  dependency('cairo-pdf', include_type: 'system'),
  dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
  dependency('harfbuzz', version: '>= 4.0', include_type: 'system'),
  dependency('libcjson', version: '>= 1.7.13', include_type: 'system'),
  dependency('libpng', version: '>= 1.6.23', include_type: 'system'),
  dependency('libdeflate', version: '>= 1.10', include_type: 'system'),
  # giflib itself ships no pkg-config file.
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  cc.find_library('m', required: false),
]

# Only their headers: src/base/module.c loads each library when it is first needed.
libarchive = dependency('libarchive', version: '>= 3.4', required: get_option('zip'), include_type: 'system')
pixbuf = dependency('gdk-pixbuf-2.0', version: '>= 2.40', required: get_option('pixbuf'), include_type: 'system')
libwebp = dependency('libwebp', version: '>= 1.2', required: get_option('webp'), include_type: 'system')

# A parent project gets our tests, demos and reference only by asking for them.
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())
demos_option = get_option('demos').disable_auto_if(meson.is_subproject())
docs_option = get_option('docs').disable_auto_if(meson.is_subproject())

build_live2d = get_option('live2d').allowed()
build_lowpoly = get_option('lowpoly').allowed()
gtk = dependency('gtk4', version: '>= 4.8', required: get_option('gtk'), include_type: 'system')
adwaita = dependency(
  'libadwaita-1',
  version: '>= 1.2',
  required: gtk.found() ? demos_option : false,
  include_type: 'system',
)
sndfile = dependency(
  'sndfile',
  required: gtk.found() ? demos_option : false,
  include_type: 'system',
)
build_apps = gtk.found() and adwaita.found() and sndfile.found()
criterion = dependency('criterion', required: tests_option, include_type: 'system')
gir_option = get_option('introspection').require(
  get_option('default_library') != 'static',
  error_message: 'introspection needs a shared library',
)
build_gir = dependency('gobject-introspection-1.0', required: gir_option).found()
vapi_option = get_option('vapi').require(build_gir, error_message: 'vapi needs introspection')
build_vapi = find_program('vapigen', required: vapi_option).found()
docs_option = docs_option.require(build_gir, error_message: 'docs needs introspection')
gi_docgen = find_program('gi-docgen', required: docs_option)

subdir('docs/schemas')
subdir('include')
subdir('src')
if gi_docgen.found()
  subdir('docs/reference')
endif
if demos_option.allowed()
  subdir('demos')
endif
if get_option('bench').enabled()
  subdir('tests/bench')
endif
if criterion.found()
  subdir('tests')
endif
