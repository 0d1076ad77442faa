common_sources = files(
  'arguments.c',
  'guard.c',
  'option-typos.c',
  'output.c',
  'packs.c',
  'warnings.c',
)
# The companion is built with this too.
wire_source = files('wire.c')

starters = gnome.compile_resources('starters', 'starters.gresource.xml', c_name: 'cli_starters')

command_sources = files(
  'animate.c',
  'card.c',
  'codex-config.c',
  'diff-pair.c',
  'diff-report.c',
  'diff.c',
  'events.c',
  'export.c',
  'hook.c',
  'install-edit.c',
  'install.c',
  'json-edit.c',
  'keys.c',
  'kinds.c',
  'list.c',
  'look.c',
  'pack.c',
  'program-version.c',
  'prompt.c',
  'render.c',
  'request.c',
  'resolve.c',
  'scan.c',
  'shape-file.c',
  'sheet.c',
  'sources.c',
  'stack.c',
  'table.c',
  'validate.c',
) + wire_source + common_sources
command_main = files('main.c')

# libcsv ships no pkg-config file.
command_dependencies = [mien_svg_dep, cc.find_library('csv', has_headers: 'csv.h')]

mien_command = executable(
  'mien',
  command_main,
  command_sources,
  # It has the libraries' names on Linux.
  host_machine.system() == 'linux' ? 'delay-load.c' : [],
  build_live2d ? 'inspect.c' : [],
  build_lowpoly ? ['mesh-new.c', 'mesh.c', starters] : [],
  c_args: feature_arguments,
  dependencies: [mien_internal_dep, command_dependencies],
  implicit_include_directories: false,
  install: true,
)
mien_programs = [mien_command]

assimp = dependency('assimp', version: '>= 5.2', include_type: 'system', required: get_option('assimp'))
if assimp.found()
  mien_programs += executable(
    'mien-pack-convert',
    'pack-convert.c',
    'retarget.c',
    common_sources,
    dependencies: [mien_internal_dep, assimp],
    implicit_include_directories: false,
    install: true,
  )
endif

subdir('manual')
