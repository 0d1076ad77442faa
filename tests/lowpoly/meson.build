spec_tests = files(
  'specs.c',
  'test-spec-corpus.c',
  'test-spec-geometry.c',
  'test-spec-package.c',
  'test-spec-reader.c',
)

suites += {'lowpoly-spec': spec_tests}
