# These come from the command's own help, which a cross build cannot run.
if meson.is_cross_build()
  subdir_done()
endif

command_manual = custom_target(
  'command-manual',
  output: ['mien.1', 'mien', '_mien', 'mien.fish'],
  command: [find_program('generate.py'), '@OUTDIR@', meson.project_version(), mien_command],
  depend_files: files(
    'commands.py',
    'man.py',
    'mien.1.in',
    'mien.bash.in',
    'mien.fish.in',
    'mien.zsh.in',
    'notes.man',
    'shells.py',
  ),
  env: {'PYTHONDONTWRITEBYTECODE': '1'},
  install: true,
  install_dir: [
    get_option('mandir') / 'man1',
    get_option('datadir') / 'bash-completion/completions',
    get_option('datadir') / 'zsh/site-functions',
    get_option('datadir') / 'fish/vendor_completions.d',
  ],
)
