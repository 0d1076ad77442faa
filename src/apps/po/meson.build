app_xgettext_arguments = xgettext_arguments + ['--keyword=N_']
import('i18n').gettext('mien-apps', args: app_xgettext_arguments)
