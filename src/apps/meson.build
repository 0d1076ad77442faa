# What replaces the dialogs that GTK 4.10 deprecates is not in 4.8.
app_c_args = '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8'
app_style_source = files('common/style.c')
app_widgets = static_library('widgets', 'common/widgets.c', c_args: app_c_args, dependencies: gtk)

subdir('companion')
subdir('studio')
