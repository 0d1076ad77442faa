#include "import.h"

gboolean
import_bytes(Import *self, GBytes *bytes, GError **error)
{
  g_auto(GStrv) findings = NULL;
  g_autoptr(GBytes) json = mien_svg_import(bytes, "a.svg", &findings, error);

  if (!json)
    return FALSE;
  self->json = g_strndup(g_bytes_get_data(json, NULL), g_bytes_get_size(json));
  self->findings = g_strjoinv("\n", findings);
  return TRUE;
}

gboolean
import_text(Import *self, const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes(text);

  return import_bytes(self, bytes, error);
}

Import
import_page(const char *format, ...)
{
  Import import = { 0 };
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *content = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *text = g_strconcat(SVG_START, content, "</svg>", NULL);
  assert_ok(import_text(&import, text, &error));
  return import;
}

void
import_clear(Import *self)
{
  g_free(self->json);
  g_free(self->findings);
}
