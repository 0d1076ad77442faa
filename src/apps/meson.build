app_dep = declare_dependency(
  compile_args: [
    # These versions lack what replaces the dialogs and the leaflet that later ones deprecate.
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGETTEXT_PACKAGE="mien-apps"',
    '-DLOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  ],
  dependencies: [mien_gtk_dep, adwaita],
)
app_widgets = static_library(
  'widgets',
  'common/language.c',
  'common/widgets.c',
  dependencies: app_dep,
)

subdir('companion')
subdir('studio')

if has_translations
  subdir('po')
endif

desktop_folder = get_option('datadir') / 'applications'
foreach desktop_file : ['companion/mien-companion.desktop', 'studio/mien-studio.desktop']
  if has_translations
    import('i18n').merge_file(
      type: 'desktop',
      input: desktop_file,
      output: fs.name(desktop_file),
      po_dir: 'po',
      install: true,
      install_dir: desktop_folder,
    )
  else
    install_data(desktop_file, install_dir: desktop_folder)
  endif
endforeach
