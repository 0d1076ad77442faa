fuzz_sources = files(
  'fuzz-catalog.c',
  'fuzz-directives.c',
  'fuzz-entries.c',
  'fuzz-events.c',
  'fuzz-image.c',
  'fuzz-live2d.c',
  'fuzz-moc.c',
  'fuzz-moc3.c',
  'fuzz-mtn.c',
  'fuzz-package.c',
  'fuzz-path.c',
  'fuzz-spec.c',
  'fuzz-svg.c',
  'fuzz-zip.c',
  'fuzz.c',
  'scratch.c',
  'show.c',
)
fuzz_sources += [test_rigs, models]
fuzz_sources += custom_target(
  output: 'zip-seeds.stamp',
  command: [find_program('make-zip-seeds.py'), '@OUTDIR@/../live2d/doll', '@OUTDIR@/zip-seeds', '@OUTPUT@'],
  depends: models,
  depend_files: '../fixtures/zipkit.py',
  env: {'PYTHONDONTWRITEBYTECODE': '1'},
)

replay = executable(
  'replay',
  [fuzz_sources, 'replay.c'],
  c_args: test_arguments,
  dependencies: [mien_svg_dep, mien_internal_dep],
)
test('fuzz', replay, env: test_environment, timeout: 300)

if get_option('fuzz').enabled()
  executable(
    'fuzzer',
    [fuzz_sources, 'libfuzzer.c'],
    c_args: test_arguments,
    link_args: '-fsanitize=fuzzer',
    dependencies: [mien_svg_dep, mien_internal_dep],
  )
endif
