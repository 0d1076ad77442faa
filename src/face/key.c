#include "face/key.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/limit.h"
#include "face/builtin-shapes.h"

#define DEFAULT_COLOR 6 /* blue */

static const char *const COLORS[MIEN_KEY_COLOR_COUNT] = {
  "brown", "red", "orange", "yellow", "green", "cyan", "blue", "violet", "magenta", "pink", "gray",
};
static const char *const NOSES[] = { "slant", "angular", "hook", "long", "curve", "bow" };

gboolean
mien_key_check(const char *key, GError **error)
{
  if (strlen(key) > MIEN_MAX_KEY_BYTES)
    return mien_fail(error, MIEN_ERROR_LIMIT,
                     "a key of %" G_GSIZE_FORMAT " bytes is over the limit of %d KiB", strlen(key),
                     MIEN_MAX_KEY_BYTES / 1024);
  if (!g_utf8_validate(key, -1, NULL)) {
    g_autofree char *quoted = mien_quote(key);

    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the key %s is not UTF-8", quoted);
  }
  return TRUE;
}

MienPicks
mien_key_picks(const char *key)
{
  if (!key)
    return (MienPicks){ .color = DEFAULT_COLOR };
  return (MienPicks){
    .shape = mien_hash_key("shape:", key) % MIEN_KEY_SHAPE_COUNT,
    .color = mien_hash_key("color:", key) % MIEN_KEY_COLOR_COUNT,
    .nose = mien_hash_key("nose:", key) % (guint)G_N_ELEMENTS(NOSES),
  };
}

const char *
mien_key_color_name(guint index)
{
  return COLORS[index];
}

const MienColorSpec *
mien_picks_color(MienPicks picks)
{
  return mien_palette_find(COLORS[picks.color], NULL);
}

const MienNose *
mien_picks_nose(MienPicks picks)
{
  return mien_table_find(&mien_noses_table, NOSES[picks.nose], NULL);
}
