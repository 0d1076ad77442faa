#include "director/clip-choice.h"

#include <string.h>

#include "base/error.h"
#include "base/name.h"

static const MienListedClip *
listed_at(const MienClipLibrary *clip_library, guint index)
{
  return &g_array_index(clip_library->clips, MienListedClip, index);
}

static MienClip *
find_in_group(const MienClipLibrary *clip_library, const char *group, guint64 index)
{
  return mien_clip_library_find_clip(
      clip_library, &(MienClipName){ .group = (char *)group, .index = (guint)index });
}

static MienClip *
find_by_index(const MienClipLibrary *clip_library, const char *name)
{
  const char *colon = strrchr(name, ':');
  guint64 index;

  if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT, &index, NULL))
    return NULL;

  g_autofree char *group = g_strndup(name, (gsize)(colon - name));
  return find_in_group(clip_library, group, index);
}

static char *
stem_of(const char *file)
{
  const char *slash = strrchr(file, '/');
  const char *base = slash ? slash + 1 : file;

  return g_strndup(base, strcspn(base, "."));
}

static MienClip *
find_by_file(const MienClipLibrary *clip_library, const char *name)
{
  g_autofree char *file = g_strdelimit(g_strdup(name), "\\", '/');
  MienClip *clip = mien_clip_library_find_clip(clip_library, &(MienClipName){ .file = file });

  for (guint i = 0; !clip && i < clip_library->clips->len; i++) {
    g_autofree char *stem = stem_of(listed_at(clip_library, i)->file);

    if (g_ascii_strcasecmp(stem, name) == 0)
      clip = listed_at(clip_library, i)->clip;
  }
  return clip;
}

/* Each clip by its place, and with `every_spelling` by its group and its file too. */
static char **
list_names(const MienClipLibrary *clip_library, gboolean every_spelling)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < clip_library->clips->len; i++) {
    const MienListedClip *listed = listed_at(clip_library, i);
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
fail_with_choices(const MienClipLibrary *clip_library, const char *name, GError **error)
{
  g_auto(GStrv) spellings = list_names(clip_library, TRUE);
  g_auto(GStrv) places = list_names(clip_library, FALSE);
  gboolean is_near = mien_name_nearest((const char *const *)spellings, name) != NULL;

  mien_name_fail((const char *const *)(is_near ? spellings : places), name, "motion", error);
}

MienClip *
mien_clip_choose(const MienClipLibrary *clip_library, const char *name, GError **error)
{
  if (!clip_library || clip_library->clips->len == 0) {
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "the character has no motions of its own");
    return NULL;
  }

  MienClip *clip = find_in_group(clip_library, name, 0);
  if (!clip)
    clip = find_by_index(clip_library, name);
  if (!clip)
    clip = find_by_file(clip_library, name);
  if (!clip)
    fail_with_choices(clip_library, name, error);
  return clip;
}
