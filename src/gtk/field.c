/* Copies properties to and from the fields that hold them. */
#include "private.h"

void
mien_gtk_field_get(gconstpointer field, GValue *value)
{
  GValue number = G_VALUE_INIT;

  if (G_VALUE_HOLDS_STRING(value)) {
    g_value_set_string(value, *(char *const *)field);
    return;
  }
  g_value_set_int(g_value_init(&number, G_TYPE_INT), *(const int *)field);
  g_value_transform(&number, value);
}

gboolean
mien_gtk_field_set(gpointer field, const GValue *value)
{
  GValue number = G_VALUE_INIT;

  if (G_VALUE_HOLDS_STRING(value)) {
    char **text = field;

    if (g_strcmp0(*text, g_value_get_string(value)) == 0)
      return FALSE;
    g_free(*text);
    *text = g_value_dup_string(value);
    return TRUE;
  }
  g_value_transform(value, g_value_init(&number, G_TYPE_INT));
  if (*(int *)field == g_value_get_int(&number))
    return FALSE;
  *(int *)field = g_value_get_int(&number);
  return TRUE;
}
