json_digits_source = files('json-digits.c')

core_sources += json_digits_source + files(
  'color.c',
  'css.c',
  'data.c',
  'enums.c',
  'error.c',
  'file-type.c',
  'file.c',
  'hash.c',
  'json-comments.c',
  'json-format.c',
  'json-parse.c',
  'json.c',
  'name.c',
  'number.c',
  'output.c',
  'root.c',
  'spring.c',
  'text.c',
  'transaction.c',
  'version.c',
)
