install_subdir(
  '.',
  exclude_files: 'meson.build',
  install_dir: get_option('datadir') / f'mien-@api_version@' / 'schemas',
  strip_directory: true,
)
