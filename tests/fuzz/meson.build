fuzz_sources = files(
  'fuzz-catalog.c',
  'fuzz-directives.c',
  'fuzz-events.c',
  'fuzz-live2d.c',
  'fuzz-moc.c',
  'fuzz-moc3.c',
  'fuzz-mtn.c',
  'fuzz-package.c',
  'fuzz-path.c',
  'fuzz-spec.c',
  'fuzz.c',
  'scratch.c',
  'show.c',
)
fuzz_arguments = [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
]

if get_option('fuzz').enabled()
  executable(
    'fuzzer',
    [fuzz_sources, 'libfuzzer.c', live2d_fixtures],
    c_args: fuzz_arguments,
    link_args: '-fsanitize=fuzzer',
    dependencies: mien_internal_dep,
  )
else
  test(
    'fuzz',
    executable(
      'replay',
      [fuzz_sources, 'replay.c', live2d_fixtures],
      c_args: fuzz_arguments,
      dependencies: mien_internal_dep,
    ),
    env: test_environment,
    timeout: 300,
  )
endif
