#include "director/repertoire.h"

#include <string.h>

static void
listed_clip_clear(gpointer data)
{
  MienListedClip *listed = data;

  g_free(listed->group);
  g_free(listed->file);
  mien_clip_unref(listed->clip);
}

static void
listed_expression_clear(gpointer data)
{
  MienListedExpression *listed = data;

  g_free(listed->id);
  g_free(listed->file);
  mien_expression_unref(listed->expression);
}

MienRepertoire *
mien_repertoire_new(void)
{
  MienRepertoire *repertoire = g_atomic_rc_box_new(MienRepertoire);

  *repertoire = (MienRepertoire){ g_array_new(FALSE, FALSE, sizeof(MienListedClip)),
                                  g_array_new(FALSE, FALSE, sizeof(MienListedExpression)),
                                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
  g_array_set_clear_func(repertoire->clips, listed_clip_clear);
  g_array_set_clear_func(repertoire->expressions, listed_expression_clear);
  return repertoire;
}

MienRepertoire *
mien_repertoire_ref(MienRepertoire *repertoire)
{
  return g_atomic_rc_box_acquire(repertoire);
}

static void
repertoire_clear(gpointer data)
{
  MienRepertoire *repertoire = data;

  g_hash_table_unref(repertoire->group_sizes);
  g_array_unref(repertoire->clips);
  g_array_unref(repertoire->expressions);
}

void
mien_repertoire_unref(MienRepertoire *repertoire)
{
  g_atomic_rc_box_release_full(repertoire, repertoire_clear);
}

guint
mien_repertoire_skip_clip(MienRepertoire *repertoire, const char *group)
{
  guint index = GPOINTER_TO_UINT(g_hash_table_lookup(repertoire->group_sizes, group));

  g_hash_table_insert(repertoire->group_sizes, g_strdup(group), GUINT_TO_POINTER(index + 1));
  return index;
}

void
mien_repertoire_add_clip(MienRepertoire *repertoire, const char *group, const char *file,
                         MienClip *clip)
{
  MienListedClip listed = { g_strdup(group), mien_repertoire_skip_clip(repertoire, group),
                            g_strdup(file), mien_clip_ref(clip) };

  g_array_append_val(repertoire->clips, listed);
}

void
mien_repertoire_add_expression(MienRepertoire *repertoire, const char *id, const char *file,
                               MienExpression *expression)
{
  MienListedExpression listed = { g_strdup(id), g_strdup(file), mien_expression_ref(expression) };

  g_array_append_val(repertoire->expressions, listed);
}

static void
copy_group_size(gpointer group, gpointer size, gpointer sizes)
{
  g_hash_table_insert(sizes, g_strdup(group), size);
}

MienRepertoire *
mien_repertoire_copy(const MienRepertoire *repertoire)
{
  MienRepertoire *copy = mien_repertoire_new();

  for (guint i = 0; i < repertoire->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(repertoire->clips, MienListedClip, i);

    mien_repertoire_add_clip(copy, listed->group, listed->file, listed->clip);
    g_array_index(copy->clips, MienListedClip, i).index = listed->index;
  }
  for (guint i = 0; i < repertoire->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(repertoire->expressions, MienListedExpression, i);

    mien_repertoire_add_expression(copy, listed->id, listed->file, listed->expression);
  }
  g_hash_table_foreach(repertoire->group_sizes, copy_group_size, copy->group_sizes);
  return copy;
}

/* Whether a text ends in another, in any letter case, as a whole part after one of some marks. */
static gboolean
ends_in(const char *text, gsize length, const char *end, const char *marks)
{
  gsize count = strlen(end);

  return length >= count && g_ascii_strncasecmp(text + length - count, end, count) == 0 &&
         (length == count || strchr(marks, text[length - count - 1]));
}

MienClip *
mien_repertoire_find_clip(const MienRepertoire *repertoire, const MienClipName *name)
{
  MienClip *alike = NULL;

  for (guint i = 0; repertoire && i < repertoire->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(repertoire->clips, MienListedClip, i);

    if (name->file ? g_str_equal(listed->file, name->file)
                   : listed->index == name->index && g_str_equal(listed->group, name->group))
      return listed->clip;
    if (!alike && name->file && ends_in(listed->file, strlen(listed->file), name->file, "/"))
      alike = listed->clip;
  }
  return alike;
}

MienExpression *
mien_repertoire_find_expression(const MienRepertoire *repertoire, const char *id)
{
  MienExpression *alike = NULL;

  for (guint i = 0; repertoire && i < repertoire->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(repertoire->expressions, MienListedExpression, i);

    if (g_str_equal(listed->id, id))
      return listed->expression;
    if (!alike && (g_ascii_strcasecmp(listed->id, id) == 0 ||
                   ends_in(listed->file, strlen(listed->file), id, "/")))
      alike = listed->expression;
  }
  return alike;
}

static gboolean
stem_ends_in(const char *file, const char *end)
{
  const char *slash = strrchr(file, '/');
  const char *base = slash ? slash + 1 : file;

  return ends_in(base, strcspn(base, "."), end, "_- ");
}

MienClip *
mien_repertoire_find_clip_for_word(const MienRepertoire *repertoire, const char *word,
                                   const char *suffix)
{
  g_autofree char *end = g_strconcat(word, suffix ? "_" : NULL, suffix, NULL);

  for (guint i = 0; repertoire && i < repertoire->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(repertoire->clips, MienListedClip, i);

    if (stem_ends_in(listed->file, end))
      return listed->clip;
  }
  return NULL;
}

MienExpression *
mien_repertoire_find_expression_for_word(const MienRepertoire *repertoire, const char *word)
{
  for (guint i = 0; repertoire && i < repertoire->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(repertoire->expressions, MienListedExpression, i);

    if (stem_ends_in(listed->id, word))
      return listed->expression;
  }
  return NULL;
}
