#include "director/clip-library.h"

#include <string.h>

#include "base/error.h"
#include "base/name.h"

static const MienListedClip *
clip_at(const MienClipLibrary *library, guint index)
{
  return &g_array_index(library->clips, MienListedClip, index);
}

static const MienListedExpression *
expression_at(const MienClipLibrary *library, guint index)
{
  return &g_array_index(library->expressions, MienListedExpression, index);
}

/* The name without its folder or endings. */
static char *
stem_of(const char *file)
{
  const char *slash = strrchr(file, '/');
  const char *base = slash ? slash + 1 : file;

  return g_strndup(base, strcspn(base, "."));
}

MienLookup
mien_lookup_new(void)
{
  return (MienLookup){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
}

void
mien_lookup_clear(MienLookup *lookup)
{
  g_hash_table_unref(lookup->exact);
  g_hash_table_unref(lookup->alike);
}

/* Takes the key. The first item with a key keeps it. */
static void
add_key(GHashTable *table, char *key, gpointer item)
{
  if (g_hash_table_contains(table, key))
    g_free(key);
  else
    g_hash_table_insert(table, key, item);
}

static void
add_path_suffixes(GHashTable *table, const char *path, gpointer item)
{
  add_key(table, g_ascii_strdown(path, -1), item);
  for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
    add_key(table, g_ascii_strdown(slash + 1, -1), item);
}

static gpointer
look_up(const MienLookup *lookup, const char *name)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);
  gpointer item = g_hash_table_lookup(lookup->exact, name);

  return item ? item : g_hash_table_lookup(lookup->alike, lower);
}

static char *
index_key(const char *group, guint index)
{
  return g_strdup_printf("%u:%s", index, group);
}

static char *
folded_index_key(const char *group, guint index)
{
  g_autofree char *folded = mien_name_fold(group);

  return index_key(folded, index);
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
  MienClipLibrary *library = g_atomic_rc_box_new(MienClipLibrary);

  *library = (MienClipLibrary){ g_array_new(FALSE, FALSE, sizeof(MienListedClip)),
                                g_array_new(FALSE, FALSE, sizeof(MienListedExpression)),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                mien_lookup_new(),
                                mien_lookup_new(),
                                mien_lookup_new() };
  g_array_set_clear_func(library->clips, listed_clip_clear);
  g_array_set_clear_func(library->expressions, listed_expression_clear);
  return library;
}

MienClipLibrary *
mien_clip_library_ref(MienClipLibrary *library)
{
  return g_atomic_rc_box_acquire(library);
}

static void
clip_library_clear(gpointer data)
{
  MienClipLibrary *library = data;

  mien_lookup_clear(&library->clips_by_place);
  mien_lookup_clear(&library->clips_by_file);
  mien_lookup_clear(&library->expressions_by_id);
  g_hash_table_unref(library->group_sizes);
  g_array_unref(library->clips);
  g_array_unref(library->expressions);
}

void
mien_clip_library_unref(MienClipLibrary *library)
{
  g_atomic_rc_box_release_full(library, clip_library_clear);
}

guint
mien_clip_library_skip_clip(MienClipLibrary *library, const char *group)
{
  guint index = GPOINTER_TO_UINT(g_hash_table_lookup(library->group_sizes, group));

  g_hash_table_insert(library->group_sizes, g_strdup(group), GUINT_TO_POINTER(index + 1));
  return index;
}

static void
place_clip(MienClipLibrary *library, const char *group, guint index, const char *file,
           MienClip *clip)
{
  MienListedClip listed = { g_strdup(group), index, g_strdup(file), mien_clip_ref(clip) };

  g_array_append_val(library->clips, listed);
  add_key(library->clips_by_place.exact, index_key(group, index), clip);
  add_key(library->clips_by_place.alike, folded_index_key(group, index), clip);
  add_key(library->clips_by_file.exact, g_strdup(file), clip);
  add_path_suffixes(library->clips_by_file.alike, file, clip);
}

void
mien_clip_library_add_clip(MienClipLibrary *library, const char *group, const char *file,
                           MienClip *clip)
{
  place_clip(library, group, mien_clip_library_skip_clip(library, group), file, clip);
}

void
mien_clip_library_add_expression(MienClipLibrary *library, const char *id, const char *file,
                                 MienExpression *expression)
{
  MienListedExpression listed = { g_strdup(id), g_strdup(file), mien_expression_ref(expression) };

  g_array_append_val(library->expressions, listed);
  add_key(library->expressions_by_id.exact, g_strdup(id), expression);
  add_key(library->expressions_by_id.alike, g_ascii_strdown(id, -1), expression);
  add_path_suffixes(library->expressions_by_id.alike, file, expression);
}

static void
copy_group_size(gpointer group, gpointer size, gpointer sizes)
{
  g_hash_table_insert(sizes, g_strdup(group), size);
}

MienClipLibrary *
mien_clip_library_copy(const MienClipLibrary *library)
{
  MienClipLibrary *copy = mien_clip_library_new();

  for (guint i = 0; i < library->clips->len; i++) {
    const MienListedClip *listed = clip_at(library, i);

    place_clip(copy, listed->group, listed->index, listed->file, listed->clip);
  }
  for (guint i = 0; i < library->expressions->len; i++) {
    const MienListedExpression *listed = expression_at(library, i);

    mien_clip_library_add_expression(copy, listed->id, listed->file, listed->expression);
  }
  g_hash_table_foreach(library->group_sizes, copy_group_size, copy->group_sizes);
  return copy;
}

MienClip *
mien_clip_library_find_clip(const MienClipLibrary *library, const MienClipName *name)
{
  if (!library)
    return NULL;
  if (name->file)
    return look_up(&library->clips_by_file, name->file);

  g_autofree char *place = index_key(name->group, name->index);
  g_autofree char *folded = folded_index_key(name->group, name->index);
  MienClip *clip = g_hash_table_lookup(library->clips_by_place.exact, place);
  return clip ? clip : g_hash_table_lookup(library->clips_by_place.alike, folded);
}

MienExpression *
mien_clip_library_find_expression(const MienClipLibrary *library, const char *id)
{
  return library ? look_up(&library->expressions_by_id, id) : NULL;
}

char *
mien_clip_library_hint_group(const MienClipLibrary *library, const char *group)
{
  guint count = MIN(library->clips->len, MIEN_MOST_NAMES_COMPARED);
  g_autofree const char **groups = g_new0(const char *, count + 1);

  for (guint i = 0; i < count; i++)
    groups[i] = clip_at(library, i)->group;
  /* Of a group that is there, it is the index that is wrong. */
  return mien_name_index(groups, group) < 0 ? mien_name_hint(groups, group) : g_strdup("");
}

char *
mien_clip_library_hint_expression(const MienClipLibrary *library, const char *id)
{
  guint count = MIN(library->expressions->len, MIEN_MOST_NAMES_COMPARED);
  g_autofree const char **ids = g_new0(const char *, count + 1);

  for (guint i = 0; i < count; i++)
    ids[i] = expression_at(library, i)->id;
  return mien_name_hint(ids, id);
}

/* Whether a file's name ends in a whole word, in any letter case. */
static gboolean
stem_ends_in(const char *file, const char *end)
{
  g_autofree char *stem = stem_of(file);
  gssize start = (gssize)strlen(stem) - (gssize)strlen(end);

  return start >= 0 && g_ascii_strcasecmp(stem + start, end) == 0 &&
         (start == 0 || strchr("_- ", stem[start - 1]));
}

MienClip *
mien_clip_library_find_clip_for_word(const MienClipLibrary *library, const char *word,
                                     const char *suffix)
{
  g_autofree char *end = g_strconcat(word, suffix ? "_" : NULL, suffix, NULL);

  for (guint i = 0; library && i < library->clips->len; i++) {
    if (stem_ends_in(clip_at(library, i)->file, end))
      return clip_at(library, i)->clip;
  }
  return NULL;
}

MienExpression *
mien_clip_library_find_expression_for_word(const MienClipLibrary *library, const char *word)
{
  for (guint i = 0; library && i < library->expressions->len; i++) {
    if (stem_ends_in(expression_at(library, i)->id, word))
      return expression_at(library, i)->expression;
  }
  return NULL;
}

static MienClip *
find_by_index(const MienClipLibrary *library, const char *name)
{
  const char *colon = strrchr(name, ':');
  guint64 index;

  if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT, &index, NULL))
    return NULL;

  g_autofree char *group = g_strndup(name, (gsize)(colon - name));
  return mien_clip_library_find_clip(library,
                                     &(MienClipName){ .group = group, .index = (guint)index });
}

static MienClip *
find_by_file(const MienClipLibrary *library, const char *name)
{
  g_autofree char *file = g_strdelimit(g_strdup(name), "\\", '/');
  MienClip *clip = mien_clip_library_find_clip(library, &(MienClipName){ .file = file });

  for (guint i = 0; !clip && i < library->clips->len; i++) {
    g_autofree char *stem = stem_of(clip_at(library, i)->file);

    if (g_ascii_strcasecmp(stem, name) == 0)
      clip = clip_at(library, i)->clip;
  }
  return clip;
}

/* Each clip by its place, and with `every_spelling` by its group and its file too. */
static char **
list_names(const MienClipLibrary *library, gboolean every_spelling)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < library->clips->len; i++) {
    const MienListedClip *listed = clip_at(library, i);
    g_autofree char *numbered = g_strdup_printf("%s:%u", listed->group, listed->index);
    g_autofree char *stem = stem_of(listed->file);

    if (every_spelling && listed->index == 0)
      g_strv_builder_add(names, listed->group);
    if (every_spelling)
      g_strv_builder_add(names, stem);
    g_strv_builder_add(names, numbered);
  }
  return g_strv_builder_end(names);
}

MienClip *
mien_clip_choose(const MienClipLibrary *library, const char *name, GError **error)
{
  if (!library || library->clips->len == 0) {
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "the character has no motions of its own");
    return NULL;
  }

  MienClip *clip = mien_clip_library_find_clip(library, &(MienClipName){ .group = (char *)name });
  if (!clip)
    clip = find_by_index(library, name);
  if (!clip)
    clip = find_by_file(library, name);
  if (clip)
    return clip;

  g_auto(GStrv) spellings = list_names(library, TRUE);
  g_auto(GStrv) places = list_names(library, FALSE);
  gboolean is_near = mien_name_nearest((const char *const *)spellings, name) != NULL;

  mien_name_fail((const char *const *)(is_near ? spellings : places), name, "motion", error);
  return NULL;
}
