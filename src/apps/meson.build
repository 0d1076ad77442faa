# What replaces the dialogs that GTK 4.10 deprecates is not in 4.8.
app_c_args = '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8'
app_dep = declare_dependency(
  compile_args: [
    '-DGETTEXT_PACKAGE="mien-apps"',
    '-DLOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  ],
  dependencies: [mien_gtk_dep, dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')],
)
app_style_source = files('common/style.c')
app_widgets = static_library(
  'widgets',
  'common/language.c',
  'common/widgets.c',
  c_args: app_c_args,
  dependencies: app_dep,
)

subdir('companion')
subdir('studio')
