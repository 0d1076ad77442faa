assimp = dependency('assimp', version: '>= 5.2', include_type: 'system', required: get_option('assimp'))
if assimp.found()
  converter_sources = files('bone-names.c', 'pack-convert.c', 'retarget.c', 'skeleton.c')
else
  converter_sources = files('pack-convert-absent.c')
endif

mien_command = executable(
  'mien',
  'animate.c',
  'arguments.c',
  'batch.c',
  'card.c',
  'diff.c',
  'events.c',
  'file-names.c',
  'interrupt.c',
  'keys.c',
  'list.c',
  'look.c',
  'main.c',
  'output.c',
  'pack.c',
  'packs.c',
  'prompt.c',
  'render.c',
  'resolve.c',
  'request.c',
  'sheet.c',
  'sources.c',
  'stack.c',
  'validate.c',
  converter_sources,
  dependencies: [mien_internal_dep, assimp],
  implicit_include_directories: false,
  install: true,
)
