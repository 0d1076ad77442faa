app_style_source = files('common/style.c')

subdir('companion')
subdir('studio')
