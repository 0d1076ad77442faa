#include "director/wardrobe.h"

#include <string.h>

#include "base/error.h"
#include "base/name.h"

/* In one name. It keeps the time to split a text in step with its length. */
#define MOST_COMMAS 8

static char *
fold(const char *name)
{
  return g_strdelimit(mien_name_fold(name), "\\", '/');
}

static MienExpression *
look_up(const MienWardrobe *wardrobe, const char *name)
{
  g_autofree char *folded = fold(name);
  MienExpression *expression = g_hash_table_lookup(wardrobe->expressions.exact, name);

  return expression ? expression : g_hash_table_lookup(wardrobe->expressions.alike, folded);
}

/* The first expression with a name keeps it. Returns whether that is this one. */
static gboolean
add_name(MienWardrobe *wardrobe, const char *name, MienExpression *expression)
{
  g_autofree char *folded = fold(name);

  if (!g_hash_table_contains(wardrobe->expressions.alike, folded))
    g_hash_table_insert(wardrobe->expressions.alike, g_steal_pointer(&folded), expression);
  if (!g_hash_table_contains(wardrobe->expressions.exact, name))
    g_hash_table_insert(wardrobe->expressions.exact, g_strdup(name), expression);
  return g_hash_table_lookup(wardrobe->expressions.exact, name) == expression;
}

/* An expression is shown by the first of these that is its own. */
static void
offer_name(MienWardrobe *wardrobe, const char *name, MienExpression *expression)
{
  if (add_name(wardrobe, name, expression) && !g_hash_table_contains(wardrobe->names, expression))
    g_hash_table_insert(wardrobe->names, expression, g_strdup(name));
}

static void
add_file(MienWardrobe *wardrobe, const MienListedExpression *listed)
{
  g_autofree char *path = g_utf8_make_valid(listed->file, -1);
  g_autofree char *stem = g_path_get_basename(path);

  /* It has two endings, as in "hat.exp3.json". */
  for (int i = 0; i < 2 && strchr(stem, '.'); i++) {
    *strrchr(stem, '.') = '\0';
    add_name(wardrobe, stem, listed->expression);
  }
  for (const char *start = path + strlen(path); start-- > path;) {
    if (start == path || start[-1] == '/')
      offer_name(wardrobe, start, listed->expression);
  }
}

MienWardrobe *
mien_wardrobe_new(MienClipLibrary *library, const GArray *aliases)
{
  MienWardrobe *wardrobe = g_atomic_rc_box_new(MienWardrobe);
  const MienListedExpression *listed = (gconstpointer)library->expressions->data;
  guint count = library->expressions->len;
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

  *wardrobe = (MienWardrobe){
    .library = mien_clip_library_ref(library),
    .expressions = mien_lookup_new(),
    .names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    .listed = g_ptr_array_new_null_terminated(count + 1, NULL, TRUE),
  };
  /* An id means what it does in a binding, but an alias is the name that its owner knows. */
  for (guint i = 0; i < count; i++)
    add_name(wardrobe, listed[i].id, listed[i].expression);
  for (guint i = 0; aliases && i < aliases->len; i++)
    offer_name(wardrobe, g_array_index(aliases, MienAlias, i).name,
               g_array_index(aliases, MienAlias, i).expression);
  for (guint i = 0; i < count; i++) {
    offer_name(wardrobe, listed[i].id, listed[i].expression);
    add_name(wardrobe, listed[i].file, listed[i].expression);
  }
  for (guint i = 0; i < count; i++) {
    add_file(wardrobe, &listed[i]);

    char *name = g_hash_table_lookup(wardrobe->names, listed[i].expression);
    if (name && g_hash_table_add(seen, name))
      g_ptr_array_add(wardrobe->listed, name);
  }
  return wardrobe;
}

MienWardrobe *
mien_wardrobe_ref(MienWardrobe *wardrobe)
{
  return g_atomic_rc_box_acquire(wardrobe);
}

static void
wardrobe_clear(gpointer data)
{
  MienWardrobe *wardrobe = data;

  mien_lookup_clear(&wardrobe->expressions);
  g_hash_table_unref(wardrobe->names);
  g_ptr_array_unref(wardrobe->listed);
  g_strfreev(wardrobe->worn);
  mien_clip_library_unref(wardrobe->library);
}

void
mien_wardrobe_unref(MienWardrobe *wardrobe)
{
  g_atomic_rc_box_release_full(wardrobe, wardrobe_clear);
}

static void
fail_unknown(const MienWardrobe *wardrobe, const char *name, GError **error)
{
  g_autofree const char **spellings =
      (const char **)g_hash_table_get_keys_as_array(wardrobe->expressions.exact, NULL);
  const char *const *listed = (const char *const *)wardrobe->listed->pdata;
  gboolean is_other_spelling =
      !mien_name_nearest(listed, name) && mien_name_nearest(spellings, name);

  mien_name_fail(is_other_spelling ? spellings : listed, name, "expression", error);
}

MienExpression *
mien_wardrobe_find(const MienWardrobe *wardrobe, const char *name, GError **error)
{
  MienExpression *expression = wardrobe ? look_up(wardrobe, name) : NULL;

  if (expression || !error)
    return expression;
  if (wardrobe && wardrobe->listed->len > 0) {
    fail_unknown(wardrobe, name, error);
  } else {
    g_autofree char *quoted = mien_quote(name);

    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME,
              "unknown expression %s; the character has none of its own", quoted);
  }
  return NULL;
}

/* The length of the longest known name that a text starts with, or else up to its first comma. */
static gsize
measure_name(const MienWardrobe *wardrobe, const char *text)
{
  gsize length = strcspn(text, ",");

  for (gsize end = length, commas = 0; text[end] && commas < MOST_COMMAS; commas++) {
    end += 1 + strcspn(text + end + 1, ",");

    g_autofree char *name = g_strndup(text, end);
    if (mien_wardrobe_find(wardrobe, name, NULL))
      length = end;
  }
  return length;
}

char **
mien_wardrobe_split(const MienWardrobe *wardrobe, const char *text)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  while (*(text += strspn(text, ", "))) {
    g_autofree char *name = g_strndup(text, measure_name(wardrobe, text));

    g_strv_builder_add(names, name);
    text += strlen(name);
  }
  return g_strv_builder_end(names);
}
