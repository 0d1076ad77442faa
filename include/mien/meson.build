mien_version_header = configure_file(
  input: 'mien-version.h.in',
  output: 'mien-version.h',
  configuration: {'MAJOR': version_parts[0], 'MINOR': version_parts[1], 'MICRO': version_parts[2]},
)

mien_headers = files(
  'mien-adapter.h',
  'mien-animation.h',
  'mien-arbiter.h',
  'mien-canvas.h',
  'mien-card.h',
  'mien-catalog.h',
  'mien-character.h',
  'mien-diff.h',
  'mien-directives.h',
  'mien-enums.h',
  'mien-error.h',
  'mien-findings.h',
  'mien-goldens.h',
  'mien-hud.h',
  'mien-image.h',
  'mien-look.h',
  'mien-mouth.h',
  'mien-pack.h',
  'mien-package.h',
  'mien-picture.h',
  'mien-registry.h',
  'mien-reply.h',
  'mien-roster.h',
  'mien-scan.h',
  'mien-source.h',
  'mien-stack.h',
  'mien-stage.h',
  'mien-trace.h',
  'mien.h',
) + [mien_version_header]

install_headers(mien_headers, subdir: f'mien-@api_version@/mien')
