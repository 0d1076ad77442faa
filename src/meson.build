mien_sources = files(
  'base/color.c',
  'base/css.c',
  'base/data.c',
  'base/enums.c',
  'base/error.c',
  'base/file.c',
  'base/hash.c',
  'base/json-parse.c',
  'base/json.c',
  'base/name.c',
  'base/number.c',
  'base/output.c',
  'base/spring.c',
  'base/text.c',
  'base/version.c',
  'scene/font-map.c',
  'scene/fonts.c',
  'scene/glyph.c',
  'scene/path-data.c',
  'scene/path.c',
  'scene/scene.c',
  'scene/text-layout.c',
  'scene/text.c',
  'paint/apng.c',
  'paint/cairo-holes.c',
  'paint/cairo-output.c',
  'paint/cairo-sink.c',
  'paint/diff.c',
  'paint/dither.c',
  'paint/gif.c',
  'paint/goldens.c',
  'paint/image.c',
  'paint/palette.c',
  'paint/picture.c',
  'paint/png-file.c',
  'paint/sprites.c',
  'paint/svg-sink.c',
  'motion/beat.c',
  'motion/crossfade.c',
  'motion/life.c',
  'motion/mixer.c',
  'motion/parameter.c',
  'face/act.c',
  'face/builtin-shapes.c',
  'face/catalog.c',
  'face/dye.c',
  'face/eye.c',
  'face/features.c',
  'face/hud-json.c',
  'face/hud-text.c',
  'face/hud.c',
  'face/key.c',
  'face/look.c',
  'face/mouth.c',
  'face/nose.c',
  'face/plate.c',
  'face/presets.c',
  'face/roster.c',
  'face/shape-morph.c',
  'face/shape-room.c',
  'face/shape-seat.c',
  'face/shape-size.c',
  'face/shape.c',
  'face/shelf.c',
  'face/silhouette.c',
  'face/state.c',
  'face/traits.c',
  'mark/dial-art.c',
  'mark/dial-paint.c',
  'mark/dial-pen.c',
  'mark/dial-reading.c',
  'mark/dial.c',
  'mark/effect.c',
  'mark/figure.c',
  'mark/inks.c',
  'mark/kaomoji-spell.c',
  'mark/kaomoji.c',
  'mark/mark.c',
  'mark/pixel-face.c',
  'mark/pixel-grid.c',
  'mark/pixel-stamp.c',
  'mark/pixel.c',
  'mark/series.c',
  'mark/values.c',
  'mark/vector.c',
  'character/animation.c',
  'character/badge.c',
  'character/canvas.c',
  'character/card-colors.c',
  'character/card-text.c',
  'character/card.c',
  'character/changes.c',
  'character/character.c',
  'character/face-box.c',
  'character/footprint.c',
  'character/imitate.c',
  'character/player.c',
  'character/recording.c',
  'character/script.c',
  'character/sheet.c',
  'character/stack.c',
)

configure_file(
  output: 'config.h',
  configuration: {
    'MIEN_VERSION': '"@0@"'.format(meson.project_version()),
    'MIEN_ART_REVISION': fs.read('../golden/revision.txt').split()[0].to_int(),
  },
)

built_in_data = custom_target(
  output: 'built-in-data.c',
  depfile: 'built-in-data.d',
  command: [
    find_program('base/embed.py'),
    '@OUTPUT@',
    '@DEPFILE@',
    meson.project_source_root() / 'faces',
    meson.project_source_root() / 'shapes',
  ],
)

internal_includes = [public_includes, include_directories('.')]

# The command and the tests link this, to reach what the installed library hides.
libmien_internal = static_library(
  'mien-internal',
  mien_sources,
  built_in_data,
  c_args: ['-DMIEN_COMPILATION', '-DG_LOG_DOMAIN="Mien"'],
  include_directories: internal_includes,
  dependencies: [gobject, cairo, private_dependencies],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
mien_internal_dep = declare_dependency(
  compile_args: '-DMIEN_COMPILATION',
  include_directories: internal_includes,
  link_with: libmien_internal,
  dependencies: [gobject, cairo, private_dependencies],
)

mien_symbols = meson.current_source_dir() / 'mien.map'
libmien = library(
  f'mien-@api_version@',
  objects: libmien_internal.extract_all_objects(recursive: false),
  dependencies: [gobject, cairo, private_dependencies],
  link_args: cc.get_supported_link_arguments(f'-Wl,--version-script=@mien_symbols@'),
  link_depends: mien_symbols,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
mien_dep = declare_dependency(
  include_directories: public_includes,
  link_with: libmien,
  dependencies: [gobject, cairo],
)
meson.override_dependency(f'mien-@api_version@', mien_dep)

pkgconfig.generate(
  libmien,
  name: 'Mien',
  filebase: f'mien-@api_version@',
  description: 'Living vector characters for AI agents',
  subdirs: f'mien-@api_version@',
  requires: ['gobject-2.0', 'cairo'],
)

if build_gir
  mien_gir = gnome.generate_gir(
    libmien,
    sources: mien_headers + mien_sources,
    namespace: 'Mien',
    nsversion: api_version,
    header: 'mien/mien.h',
    export_packages: f'mien-@api_version@',
    includes: ['GObject-2.0', 'cairo-1.0'],
    include_directories: internal_includes,
    extra_args: ['-DMIEN_COMPILATION', '--quiet', '--warn-all'],
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif

subdir('cli')
if gtk.found()
  subdir('gtk')
endif
