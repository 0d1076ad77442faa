#include "cli/file-names.h"

#include <string.h>

#include "base/hash.h"

#define LONGEST_STEM 64

struct CliFileNames {
  GHashTable *claims; /* how often each name has been asked for */
};

CliFileNames *
cli_file_names_new(void)
{
  CliFileNames *names = g_new(CliFileNames, 1);

  names->claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return names;
}

void
cli_file_names_free(CliFileNames *names)
{
  g_hash_table_unref(names->claims);
  g_free(names);
}

static gboolean
is_windows_device(const char *stem)
{
  if (strlen(stem) == 4 && g_ascii_isdigit(stem[3]))
    return g_str_has_prefix(stem, "com") || g_str_has_prefix(stem, "lpt");
  return g_strv_contains((const char *const[]){ "con", "prn", "aux", "nul", NULL }, stem);
}

/* Runs of lower-case letters, digits and '_', with one '-' between. */
static GString *
make_stem(const char *key)
{
  GString *stem = g_string_new(NULL);
  gboolean after_gap = FALSE;

  for (; *key && stem->len < LONGEST_STEM; key++) {
    gboolean is_kept = g_ascii_isalnum(*key) || *key == '_';

    if (is_kept && after_gap && stem->len > 0)
      g_string_append_c(stem, '-');
    if (is_kept)
      g_string_append_c(stem, g_ascii_tolower(*key));
    after_gap = !is_kept;
  }
  return stem;
}

char *
cli_file_names_claim(CliFileNames *names, const char *key)
{
  GString *name = make_stem(key);

  /* No stem has "--" or '~' in it, so neither suffix can give the name of a plain key. */
  if (!*key || !g_str_equal(name->str, key) || is_windows_device(key))
    g_string_append_printf(name, "%s--%08x", name->len > 0 ? "" : "key",
                           mien_hash_key("file:", key));

  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(names->claims, name->str)) + 1;
  g_hash_table_insert(names->claims, g_strdup(name->str), GUINT_TO_POINTER(count));
  if (count > 1)
    g_string_append_printf(name, "~%u", count);
  return g_string_free(name, FALSE);
}
