suites += {
  'base': files(
    'test-color.c',
    'test-data.c',
    'test-error.c',
    'test-file.c',
    'test-hash.c',
    'test-json-comments.c',
    'test-json-parse.c',
    'test-json.c',
    'test-name.c',
    'test-number.c',
    'test-root.c',
    'test-spring.c',
    'test-text.c',
  ),
}
