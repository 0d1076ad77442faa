#include "face/outfit.h"

#include "base/css.h"
#include "base/hash.h"
#include "face/mouth.h"
#include "face/style.h"

#define LEAST_DEGREES_APART 55
/* A body with less chroma has no hue for a trim to clash with. */
#define LEAST_CHROMA 0.06

/* Each pool starts its table, so that entries can be added after it. The last three of a pool of
 * accessories or coats are none. */
#define EYE_STYLE_POOL 8
#define REST_MOUTH_POOL 6
#define ACCESSORY_POOL 24
#define COAT_POOL 7
#define TRIM_POOL 6
#define BLANKS 3

/* Shapes that are known by their tops, and those that in brown would be known as something else. */
static const char *const TOPPED[] = { "sprout", "acorn", "strawberry", "cherry",   "crescent",
                                      "flame",  "leaf",  "boba",       "mushroom", "bunny",
                                      "bun",    "star",  "clover",     "pear",     "apple",
                                      "drop",   "heart", "topknot",    "spiky",    NULL };
static const char *const HEAPS[] = { "drop", "cloud", "flame", "onigiri", "pear",
                                     "bun",  "mochi", "blob",  "ghost",   NULL };

static void
read_trim(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  const char *color = mien_json_string(mien_json_require(json, "color"), "");
  const char *shade = mien_json_string(mien_json_require(json, "shade"), "");
  MienTrim *trim = entry;

  if (!mien_css_scan_color(&color, &trim->color) || !mien_css_scan_color(&shade, &trim->shade))
    mien_json_fail(json, "not a color");
  trim->hue = mien_color_to_lch(trim->color).hue;
}

static MienTable trims = MIEN_TABLE("faces/trims.json", "trims", "trim", MienTrim, read_trim);

static guint
pick(const char *salt, const char *key, guint count)
{
  return key ? mien_hash_key(salt, key) % count : 0;
}

MienTrimSet
mien_trims_beside(MienColor body)
{
  MienLch lch = mien_color_to_lch(body);
  MienTrimSet set = 0;

  for (guint i = 0; i < TRIM_POOL; i++) {
    const MienTrim *trim = mien_table_entry(&trims, i);
    double apart = fabs(remainder(trim->hue - lch.hue, 360));

    if (lch.chroma < LEAST_CHROMA || apart >= LEAST_DEGREES_APART)
      set |= 1U << i;
  }
  return set;
}

const MienTrim *
mien_deal_trim(const char *key, MienTrimSet set, const MienArt *accessory)
{
  /* At small sizes, a yellow bow or knot would be taken for the raised glove. */
  gboolean shuns_yellow = mien_art_uses(accessory, MIEN_ANCHOR_TEMPLE) ||
                          mien_art_uses(accessory, MIEN_ANCHOR_FOREHEAD);
  guint pool[TRIM_POOL] = { 0 };
  guint count = 0;

  for (guint i = 0; i < TRIM_POOL; i++) {
    if (set >> i & 1 && !(shuns_yellow && g_str_equal(mien_table_names(&trims)[i], "sun")))
      pool[count++] = i;
  }
  return mien_table_entry(&trims, pool[pick("trim:", key, MAX(count, 1))]);
}

const char *
mien_deal_eye_style(const char *key)
{
  return mien_table_names(&mien_eye_styles_table)[pick("eyes:", key, EYE_STYLE_POOL)];
}

const char *
mien_deal_rest_mouth(const char *key)
{
  return mien_table_names(&mien_rest_mouths_table)[pick("mouth:", key, REST_MOUTH_POOL)];
}

static gboolean
suits(const MienArt *accessory, const MienShape *shape)
{
  return !g_strv_contains(TOPPED, shape->name) || !mien_art_uses(accessory, MIEN_ANCHOR_CROWN);
}

const MienArt *
mien_deal_accessory(const char *key, const MienShape *shape)
{
  if (!key)
    return NULL;

  const MienArt *pool[ACCESSORY_POOL + BLANKS] = { NULL };
  guint count = BLANKS;

  for (guint i = 0; i < ACCESSORY_POOL && mien_table_names(&mien_accessories_table)[i]; i++) {
    const MienArt *accessory = mien_table_entry(&mien_accessories_table, i);

    if (suits(accessory, shape))
      pool[count++] = accessory;
  }
  return pool[pick("accessory:", key, count)];
}

/* Hair, a cap or a wrapper in front leaves little skin for a coat. */
static gboolean
is_dressed(const MienShape *shape)
{
  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (part->layer == MIEN_LAYER_FRONT && part->tone == MIEN_TONE_HAIR && !part->is_fine)
      return TRUE;
  }
  return FALSE;
}

/* A dark, dull orange, from coffee to the palette's own brown. */
static gboolean
is_brown(MienColor color)
{
  MienLch lch = mien_color_to_lch(color);

  return lch.hue > 35 && lch.hue < 85 && lch.chroma > 0.04 && lch.chroma < 0.135 &&
         lch.lightness > 0.25 && lch.lightness < 0.66;
}

const MienArt *
mien_deal_coat(const char *key, const MienShape *shape, const MienColorSpec *color,
               const MienArt *accessory)
{
  MienColor start = color->in_theme[MIEN_THEME_LIGHT].start;

  /* Any brown passes the first test, which is by far the quickest. */
  if (start.red > start.green && start.green > start.blue && g_strv_contains(HEAPS, shape->name) &&
      is_brown(start) && is_brown(color->in_theme[MIEN_THEME_LIGHT].end))
    return mien_table_find(&mien_coats_table, "icing", NULL);

  guint index = pick("coat:", key, COAT_POOL + BLANKS);
  if (!key || index >= COAT_POOL || is_dressed(shape))
    return NULL;

  const MienArt *coat = mien_table_entry(&mien_coats_table, index);
  return accessory && coat->is_loud ? NULL : coat;
}
