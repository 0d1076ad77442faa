# Without gettext's tools the library is built all the same, and speaks English.
has_translations = find_program('msgfmt', required: false).found()
if not has_translations
  subdir_done()
endif

xgettext_arguments = [
  '--from-code=UTF-8',
  '--add-comments=Translators:',
  '--no-location',
  '--keyword=_',
  '--keyword=C_:1c,2',
  '--keyword=NC_:1c,2',
  '--keyword=g_dngettext:2,3',
]
translations = import('i18n').gettext(f'mien-gtk-@api_version@', args: xgettext_arguments)[0]
