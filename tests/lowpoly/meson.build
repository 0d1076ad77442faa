if not build_lowpoly
  subdir_done()
endif

spec_tests = files(
  'specs.c',
  'test-spec-corpus.c',
  'test-spec-geometry.c',
  'test-spec-package.c',
  'test-spec-reader.c',
)

suites += {'lowpoly-spec': spec_tests}

body_tests = files(
  '../support/allocations.c',
  '../support/probe.c',
  'test-body.c',
  'test-visibility.c',
)

suites += {'lowpoly-body': body_tests}
