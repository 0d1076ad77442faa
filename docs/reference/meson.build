references = {'mien': ['Mien', mien_gir[0]]}
if gtk.found()
  references += {'mien-gtk': ['MienGtk', mien_gtk_gir[0]]}
endif

foreach library, subject : references
  folder = '@0@-@1@'.format(subject[0], api_version)
  custom_target(
    f'@library@-reference',
    input: [
      configure_file(
        input: f'@library@.toml.in',
        output: f'@library@.toml',
        configuration: {'VERSION': meson.project_version()},
      ),
      subject[1],
    ],
    output: folder,
    command: [
      gi_docgen,
      'generate',
      '--quiet',
      get_option('werror') ? '--fatal-warnings' : [],
      '--add-include-path', fs.parent(libmien.full_path()),
      '--content-dir', meson.current_source_dir(),
      '--config', '@INPUT0@',
      '--no-namespace-dir',
      '--output-dir', '@OUTPUT@',
      '@INPUT1@',
    ],
    depend_files: [f'@library@.md', 'urlmap.js'],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endforeach
