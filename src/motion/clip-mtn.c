/* Cubism 2's .mtn: lines of NAME=NUMBERS, with one number a frame. */
#include "motion/clip.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/number.h"
#include "base/text.h"

#define DEFAULT_FPS 30
#define SEPARATORS ", \t"

typedef struct {
  MienClip *clip;
  double fps;
  guint frame_count;
  GHashTable *fades; /* by the whole name of their line, such as "$fadein:ID" */
  const char *fault; /* the place of a word that is no number */
} Reader;

static gboolean
take_number(Reader *reader, const char **cursor, double *value)
{
  *cursor += strspn(*cursor, SEPARATORS);
  if (**cursor == '\n' || **cursor == '\0')
    return FALSE;

  const char *start = *cursor;
  if (!mien_number_scan(cursor, value) || fabs(*value) > MIEN_CLIP_LARGEST_NUMBER ||
      !strchr(SEPARATORS "\n", **cursor))
    reader->fault = start;
  return !reader->fault;
}

static void
read_setting(Reader *reader, const char *name, const char *values)
{
  double value;

  if (!g_str_equal(name, "$fps") && !g_str_has_prefix(name, "$fade"))
    return;
  if (!take_number(reader, &values, &value))
    return;
  if (!g_str_equal(name, "$fps"))
    g_hash_table_insert(reader->fades, g_strdup(name), g_memdup2(&value, sizeof value));
  else if (value > 5 && value < 121)
    reader->fps = value;
}

/* Times are frame numbers until the rate is known, since its line may come last. */
static void
read_curve(Reader *reader, const char *name, const char *values)
{
  MienClip *clip = reader->clip;
  gboolean is_switch = g_str_has_prefix(name, "VISIBLE:");
  GArray *keys =
      mien_clip_add_curve(clip, is_switch ? MIEN_TARGET_SWITCH : MIEN_TARGET_PARAMETER, name)->keys;
  MienApproach approach = is_switch ? MIEN_APPROACH_HOLD : MIEN_APPROACH_SAMPLE;
  double value;

  while (take_number(reader, &values, &value)) {
    MienKey key = { .approach = approach, .time = (float)keys->len, .value = (float)value };

    g_array_append_val(keys, key);
  }
  reader->frame_count = MAX(reader->frame_count, keys->len);
  if (keys->len == 0 || g_str_has_prefix(name, "LAYOUT:"))
    g_array_remove_index(clip->curves, clip->curves->len - 1);
}

static void
read_line(Reader *reader, const char *line)
{
  gsize length = strcspn(line, "=\n");

  if (line[length] != '=')
    return;

  g_autofree char *name = g_strstrip(g_strndup(line, length));
  if (name[0] == '$')
    read_setting(reader, name, line + length + 1);
  else if (g_ascii_isalpha(name[0]) || name[0] == '_')
    read_curve(reader, name, line + length + 1);
}

static double
find_fade(const Reader *reader, const char *setting, const char *id, double fallback)
{
  g_autofree char *name = g_strconcat(setting, id ? ":" : NULL, id, NULL);
  const double *milliseconds = g_hash_table_lookup(reader->fades, name);

  return milliseconds && *milliseconds >= 0 ? *milliseconds / 1000 : fallback;
}

static void
finish(const Reader *reader)
{
  MienClip *clip = reader->clip;

  clip->duration = trunc(1000 * (reader->frame_count / reader->fps)) / 1000;
  clip->fade_in = find_fade(reader, "$fadein", NULL, clip->fade_in);
  clip->fade_out = find_fade(reader, "$fadeout", NULL, clip->fade_out);

  for (guint i = 0; i < clip->curves->len; i++) {
    MienCurve *curve = &g_array_index(clip->curves, MienCurve, i);

    curve->fade_in = find_fade(reader, "$fadein", curve->id, -1);
    curve->fade_out = find_fade(reader, "$fadeout", curve->id, -1);
    for (guint j = 0; j < curve->keys->len; j++)
      g_array_index(curve->keys, MienKey, j).time /= (float)reader->fps;
  }
}

MienClip *
mien_clip_read_mtn(const char *text, const char *source, GError **error)
{
  g_autoptr(MienClip) clip = mien_clip_new();
  g_autoptr(GHashTable) fades = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Reader reader = { .clip = clip, .fps = DEFAULT_FPS, .fades = fades };

  for (const char *line = text; *line && !reader.fault; line += *line == '\n') {
    read_line(&reader, line);
    line += strcspn(line, "\n");
    if (clip->curves->len > MIEN_MAX_MTN_CURVES) {
      g_autofree char *name = g_filename_display_name(source);

      mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d curves", name,
                MIEN_MAX_MTN_CURVES);
      return NULL;
    }
  }

  if (reader.fault || reader.frame_count == 0) {
    mien_text_fail_at(source, text, reader.fault ? reader.fault : text,
                      reader.fault ? "expected a number" : "not a motion: no line is ID=NUMBERS",
                      error);
    return NULL;
  }
  finish(&reader);
  return g_steal_pointer(&clip);
}
