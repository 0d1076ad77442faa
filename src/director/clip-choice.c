#include "director/clip-choice.h"

#include <string.h>

#include "base/error.h"
#include "base/name.h"

static const MienListedClip *
listed_at(const MienRepertoire *repertoire, guint index)
{
  return &g_array_index(repertoire->clips, MienListedClip, index);
}

static MienClip *
find_in_group(const MienRepertoire *repertoire, const char *group, guint64 index)
{
  return mien_repertoire_find_clip(
      repertoire, &(MienClipName){ .group = (char *)group, .index = (guint)index });
}

static MienClip *
find_by_index(const MienRepertoire *repertoire, const char *name)
{
  const char *colon = strrchr(name, ':');
  guint64 index;

  if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT, &index, NULL))
    return NULL;

  g_autofree char *group = g_strndup(name, (gsize)(colon - name));
  return find_in_group(repertoire, group, index);
}

static char *
stem_of(const char *file)
{
  const char *slash = strrchr(file, '/');
  const char *base = slash ? slash + 1 : file;

  return g_strndup(base, strcspn(base, "."));
}

static MienClip *
find_by_file(const MienRepertoire *repertoire, const char *name)
{
  g_autofree char *file = g_strdelimit(g_strdup(name), "\\", '/');
  MienClip *clip = mien_repertoire_find_clip(repertoire, &(MienClipName){ .file = file });

  for (guint i = 0; !clip && i < repertoire->clips->len; i++) {
    g_autofree char *stem = stem_of(listed_at(repertoire, i)->file);

    if (g_ascii_strcasecmp(stem, name) == 0)
      clip = listed_at(repertoire, i)->clip;
  }
  return clip;
}

/* Each clip by its place, and with `every_spelling` by its group and its file too. */
static char **
list_names(const MienRepertoire *repertoire, gboolean every_spelling)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < repertoire->clips->len; i++) {
    const MienListedClip *listed = listed_at(repertoire, i);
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

static void
fail_with_choices(const MienRepertoire *repertoire, const char *name, GError **error)
{
  g_auto(GStrv) spellings = list_names(repertoire, TRUE);
  g_auto(GStrv) places = list_names(repertoire, FALSE);
  gboolean is_near = mien_name_nearest((const char *const *)spellings, name) != NULL;

  mien_name_fail((const char *const *)(is_near ? spellings : places), name, "motion", error);
}

MienClip *
mien_clip_choose(const MienRepertoire *repertoire, const char *name, GError **error)
{
  if (!repertoire || repertoire->clips->len == 0) {
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "the character has no motions of its own");
    return NULL;
  }

  MienClip *clip = find_in_group(repertoire, name, 0);
  if (!clip)
    clip = find_by_index(repertoire, name);
  if (!clip)
    clip = find_by_file(repertoire, name);
  if (!clip)
    fail_with_choices(repertoire, name, error);
  return clip;
}
