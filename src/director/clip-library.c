#include "director/clip-library.h"

#include <string.h>

#include "base/name.h"

static MienLookup
lookup_new(void)
{
  return (MienLookup){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
}

static void
lookup_clear(MienLookup *lookup)
{
  g_hash_table_unref(lookup->exact);
  g_hash_table_unref(lookup->alike);
}

/* Takes the key. The first item with a key keeps it. */
static void
enter(GHashTable *table, char *key, gpointer item)
{
  if (g_hash_table_contains(table, key))
    g_free(key);
  else
    g_hash_table_insert(table, key, item);
}

static void
enter_path_ends(GHashTable *table, const char *path, gpointer item)
{
  enter(table, g_ascii_strdown(path, -1), item);
  for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
    enter(table, g_ascii_strdown(slash + 1, -1), item);
}

static gpointer
look_up(const MienLookup *lookup, const char *name)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);
  gpointer item = g_hash_table_lookup(lookup->exact, name);

  return item ? item : g_hash_table_lookup(lookup->alike, lower);
}

static char *
name_place(const char *group, guint index)
{
  return g_strdup_printf("%u:%s", index, group);
}

static char *
name_folded_place(const char *group, guint index)
{
  g_autofree char *folded = mien_name_fold(group);

  return name_place(folded, index);
}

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

MienClipLibrary *
mien_clip_library_new(void)
{
  MienClipLibrary *clip_library = g_atomic_rc_box_new(MienClipLibrary);

  *clip_library = (MienClipLibrary){ g_array_new(FALSE, FALSE, sizeof(MienListedClip)),
                                     g_array_new(FALSE, FALSE, sizeof(MienListedExpression)),
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                     lookup_new(),
                                     lookup_new(),
                                     lookup_new() };
  g_array_set_clear_func(clip_library->clips, listed_clip_clear);
  g_array_set_clear_func(clip_library->expressions, listed_expression_clear);
  return clip_library;
}

MienClipLibrary *
mien_clip_library_ref(MienClipLibrary *clip_library)
{
  return g_atomic_rc_box_acquire(clip_library);
}

static void
clip_library_clear(gpointer data)
{
  MienClipLibrary *clip_library = data;

  lookup_clear(&clip_library->clips_by_place);
  lookup_clear(&clip_library->clips_by_file);
  lookup_clear(&clip_library->expressions_by_id);
  g_hash_table_unref(clip_library->group_sizes);
  g_array_unref(clip_library->clips);
  g_array_unref(clip_library->expressions);
}

void
mien_clip_library_unref(MienClipLibrary *clip_library)
{
  g_atomic_rc_box_release_full(clip_library, clip_library_clear);
}

guint
mien_clip_library_skip_clip(MienClipLibrary *clip_library, const char *group)
{
  guint index = GPOINTER_TO_UINT(g_hash_table_lookup(clip_library->group_sizes, group));

  g_hash_table_insert(clip_library->group_sizes, g_strdup(group), GUINT_TO_POINTER(index + 1));
  return index;
}

static void
place_clip(MienClipLibrary *clip_library, const char *group, guint index, const char *file,
           MienClip *clip)
{
  MienListedClip listed = { g_strdup(group), index, g_strdup(file), mien_clip_ref(clip) };

  g_array_append_val(clip_library->clips, listed);
  enter(clip_library->clips_by_place.exact, name_place(group, index), clip);
  enter(clip_library->clips_by_place.alike, name_folded_place(group, index), clip);
  enter(clip_library->clips_by_file.exact, g_strdup(file), clip);
  enter_path_ends(clip_library->clips_by_file.alike, file, clip);
}

void
mien_clip_library_add_clip(MienClipLibrary *clip_library, const char *group, const char *file,
                           MienClip *clip)
{
  place_clip(clip_library, group, mien_clip_library_skip_clip(clip_library, group), file, clip);
}

void
mien_clip_library_add_expression(MienClipLibrary *clip_library, const char *id, const char *file,
                                 MienExpression *expression)
{
  MienListedExpression listed = { g_strdup(id), g_strdup(file), mien_expression_ref(expression) };

  g_array_append_val(clip_library->expressions, listed);
  enter(clip_library->expressions_by_id.exact, g_strdup(id), expression);
  enter(clip_library->expressions_by_id.alike, g_ascii_strdown(id, -1), expression);
  enter_path_ends(clip_library->expressions_by_id.alike, file, expression);
}

static void
copy_group_size(gpointer group, gpointer size, gpointer sizes)
{
  g_hash_table_insert(sizes, g_strdup(group), size);
}

MienClipLibrary *
mien_clip_library_copy(const MienClipLibrary *clip_library)
{
  MienClipLibrary *copy = mien_clip_library_new();

  for (guint i = 0; i < clip_library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(clip_library->clips, MienListedClip, i);

    place_clip(copy, listed->group, listed->index, listed->file, listed->clip);
  }
  for (guint i = 0; i < clip_library->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(clip_library->expressions, MienListedExpression, i);

    mien_clip_library_add_expression(copy, listed->id, listed->file, listed->expression);
  }
  g_hash_table_foreach(clip_library->group_sizes, copy_group_size, copy->group_sizes);
  return copy;
}

MienClip *
mien_clip_library_find_clip(const MienClipLibrary *clip_library, const MienClipName *name)
{
  if (!clip_library)
    return NULL;
  if (name->file)
    return look_up(&clip_library->clips_by_file, name->file);

  g_autofree char *place = name_place(name->group, name->index);
  g_autofree char *folded = name_folded_place(name->group, name->index);
  MienClip *clip = g_hash_table_lookup(clip_library->clips_by_place.exact, place);
  return clip ? clip : g_hash_table_lookup(clip_library->clips_by_place.alike, folded);
}

MienExpression *
mien_clip_library_find_expression(const MienClipLibrary *clip_library, const char *id)
{
  return clip_library ? look_up(&clip_library->expressions_by_id, id) : NULL;
}

char *
mien_clip_library_hint_group(const MienClipLibrary *clip_library, const char *group)
{
  guint count = MIN(clip_library->clips->len, MIEN_MOST_NAMES_COMPARED);
  g_autofree const char **groups = g_new0(const char *, count + 1);

  for (guint i = 0; i < count; i++)
    groups[i] = g_array_index(clip_library->clips, MienListedClip, i).group;
  /* Of a group that is there, it is the index that is wrong. */
  return mien_name_index(groups, group) < 0 ? mien_name_hint(groups, group) : g_strdup("");
}

char *
mien_clip_library_hint_expression(const MienClipLibrary *clip_library, const char *id)
{
  guint count = MIN(clip_library->expressions->len, MIEN_MOST_NAMES_COMPARED);
  g_autofree const char **ids = g_new0(const char *, count + 1);

  for (guint i = 0; i < count; i++)
    ids[i] = g_array_index(clip_library->expressions, MienListedExpression, i).id;
  return mien_name_hint(ids, id);
}

/* Whether a file's name ends in a whole word, in any letter case. */
static gboolean
stem_ends_in(const char *file, const char *end)
{
  const char *slash = strrchr(file, '/');
  const char *base = slash ? slash + 1 : file;
  gsize length = strcspn(base, ".");
  gsize count = strlen(end);

  return length >= count && g_ascii_strncasecmp(base + length - count, end, count) == 0 &&
         (length == count || strchr("_- ", base[length - count - 1]));
}

MienClip *
mien_clip_library_find_clip_for_word(const MienClipLibrary *clip_library, const char *word,
                                     const char *suffix)
{
  g_autofree char *end = g_strconcat(word, suffix ? "_" : NULL, suffix, NULL);

  for (guint i = 0; clip_library && i < clip_library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(clip_library->clips, MienListedClip, i);

    if (stem_ends_in(listed->file, end))
      return listed->clip;
  }
  return NULL;
}

MienExpression *
mien_clip_library_find_expression_for_word(const MienClipLibrary *clip_library, const char *word)
{
  for (guint i = 0; clip_library && i < clip_library->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(clip_library->expressions, MienListedExpression, i);

    if (stem_ends_in(listed->id, word))
      return listed->expression;
  }
  return NULL;
}
