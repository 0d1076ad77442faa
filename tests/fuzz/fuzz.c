#include "fuzz.h"

#include <glob.h>
#include <string.h>

const FuzzTarget *const fuzz_targets[] = {
  &fuzz_catalog, &fuzz_directives, &fuzz_entries, &fuzz_events, &fuzz_image,
  &fuzz_live2d,  &fuzz_moc,        &fuzz_moc3,    &fuzz_mtn,    &fuzz_package,
  &fuzz_path,    &fuzz_spec,       &fuzz_svg,     &fuzz_zip,    NULL,
};

static gboolean
add_matches(GPtrArray *paths, const char *pattern)
{
  glob_t matches;

  if (glob(pattern, 0, NULL, &matches) != 0)
    return FALSE;
  for (gsize i = 0; i < matches.gl_pathc; i++)
    g_ptr_array_add(paths, g_strdup(matches.gl_pathv[i]));
  globfree(&matches);
  return TRUE;
}

GPtrArray *
fuzz_target_list_seeds(const FuzzTarget *target)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  g_autofree char *own = g_strconcat(FUZZ_OWN_SEEDS, target->name, "/*", NULL);

  add_matches(paths, own);
  for (const char *const *pattern = target->seeds; pattern && *pattern; pattern++) {
    if (!add_matches(paths, *pattern))
      g_error("%s: no seed matches %s", target->name, *pattern);
  }
  return paths;
}

char *
fuzz_dup_text(GBytes *input)
{
  gsize size;
  const char *data = g_bytes_get_data(input, &size);

  return g_strndup(size ? data : "", size);
}

gboolean
fuzz_mentions(GBytes *input, const char *text)
{
  g_autofree char *whole = fuzz_dup_text(input);

  return strstr(whole, text) != NULL;
}

void
fuzz_check_message(const char *message)
{
  if (!*message || !g_utf8_validate(message, -1, NULL))
    g_error("a message cannot be shown: \"%s\"", g_strescape(message, NULL));
}

void
fuzz_check_findings(const MienFindings *findings)
{
  for (guint i = 0; i < mien_findings_get_length(findings); i++)
    fuzz_check_message(mien_findings_get_message(findings, i, NULL, NULL, NULL));
}
