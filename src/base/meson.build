# The studio is built with this too.
json_token_source = files('json-token.c')

core_sources += json_token_source + files(
  'address.c',
  'color.c',
  'css.c',
  'data.c',
  'error.c',
  'file-type.c',
  'file.c',
  'findings.c',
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
