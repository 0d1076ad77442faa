#include "language.h"

#include <locale.h>

void
app_language_init(void)
{
  const char *folder = g_getenv("TEXTDOMAINDIR");

  (void)setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, folder ? folder : LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
