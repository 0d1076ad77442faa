# The studio is built with this too.
json_token_source = files('json-token.c')

core_sources += json_token_source + files(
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
  'root-disk.c',
  'root-resource.c',
  'root-search.c',
  'root-zip.c',
  'root.c',
  'spring.c',
  'stamp.c',
  'terms.c',
  'text.c',
  'transaction.c',
  'version.c',
  'zip-names.c',
  'zip.c',
)
core_sources += files(libarchive.found() ? 'zip-reader.c' : 'zip-reader-off.c')
