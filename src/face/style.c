#include "face/style.h"

#include "base/maths.h"
#include "base/name.h"
#include "face/entries.h"
#include "face/traits.h"

/* What a family has, where neither it nor one that it is like says. */
static const MienFamily PLAIN_FAMILY = {
  .presence = 1,
  .layout = { .eye_width = 1,
              .eye_height = 1,
              .eye_x = 1.5,
              .mouth_y = 1,
              .mouth_unit = 0.57,
              .pen = 0.4,
              .shut_pen = 0.4,
              .small_pen = 1 },
  .styled = 1,
};

static double
read_number(MienJson json, const char *key, double min, double max, double fallback)
{
  return mien_json_number(mien_json_get(json, key), min, max, fallback);
}

static double
read_switch(MienJson json, const char *key, double fallback)
{
  return mien_json_boolean(mien_json_get(json, key), fallback > 0);
}

static MienFamilyParts
read_parts(MienJson json, const MienFamilyParts *base, const MienLayout *layout)
{
  return (MienFamilyParts){
    .mouth = read_switch(json, "mouth", base->mouth),
    .nose = read_switch(json, "nose", base->nose),
    .brows = read_switch(json, "brows", base->brows),
    .blush = read_switch(json, "blush", base->blush),
    .snout = read_switch(json, "snout", base->snout),
    .colors = read_switch(json, "colors", base->colors + layout->pupil),
    .strokes = read_switch(json, "strokes", base->strokes),
  };
}

static MienLayout
read_layout(MienJson json, const MienLayout *base)
{
  return (MienLayout){
    .eye_width = read_number(json, "eyeWidth", 0.2, 1.8, base->eye_width),
    .eye_height = read_number(json, "eyeHeight", 0.2, 1.8, base->eye_height),
    .eye_x = read_number(json, "eyeX", 0.6, 2.4, base->eye_x),
    .eye_y = read_number(json, "eyeY", -1.5, 1.5, base->eye_y),
    .square = read_number(json, "square", 0, 1, base->square),
    .pupil = read_switch(json, "pupils", base->pupil),
    .mouth_y = read_number(json, "mouthY", 0, 2.5, base->mouth_y),
    .mouth_unit = read_number(json, "mouthUnit", 0.2, 1, base->mouth_unit),
    .pen = read_number(json, "pen", 0.1, 0.8, base->pen),
    .shut_pen = read_number(json, "shutPen", 0.1, 0.8, base->shut_pen),
    .small_pen = read_number(json, "smallPen", 1, 2.5, base->small_pen),
    .small_growth = read_number(json, "smallGrowth", 0, 0.4, base->small_growth),
  };
}

/* A built-in family is like no other, since its table is the one that is being read. */
static const MienFamily *
find_base(MienJson like, MienEntries *known)
{
  const char *name = mien_json_string(like, NULL);
  GError *error = NULL;
  const MienFamily *base =
      name && known ? mien_entries_find(known, &mien_families_table, name, &error) : NULL;

  if (error)
    mien_json_take_error(like, error);
  return base;
}

static char **
list_lineage(const char *name, const MienFamily *base)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autofree char *own = mien_name_fold(name);

  g_strv_builder_add(names, own);
  for (char **other = base->lineage; other && *other; other++) {
    if (!g_str_equal(*other, own))
      g_strv_builder_add(names, *other);
  }
  return g_strv_builder_end(names);
}

static void
read_family(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  mien_json_allow_keys(json,
                       MIEN_JSON_KEYS("like", "shown", "mouth", "nose", "brows", "blush", "snout",
                                      "colors", "strokes", "pupils", "eyeWidth", "eyeHeight",
                                      "eyeX", "eyeY", "square", "mouthY", "mouthUnit", "pen",
                                      "shutPen", "smallPen", "smallGrowth", "styled", "acting"));

  const MienFamily *like = find_base(mien_json_get(json, "like"), known);
  const MienFamily *base = like ? like : &PLAIN_FAMILY;
  int acting = mien_json_choice(mien_json_get(json, "acting"), mien_acting_names, "acting",
                                base->acts_fully ? MIEN_ACTING_FULL : MIEN_ACTING_QUIET);
  MienLayout layout = read_layout(json, &base->layout);
  MienFamily *family = entry;

  *family = (MienFamily){
    .name = name,
    .lineage = list_lineage(name, base),
    .presence = read_switch(json, "shown", base->presence),
    .has = read_parts(json, &base->has, &layout),
    .layout = layout,
    .styled = read_number(json, "styled", 0, 1, base->styled),
    .acts_fully = acting == MIEN_ACTING_FULL,
  };
  if (layout.pupil > 0 && family->has.colors == 0)
    mien_json_fail(json, "a face with no 'colors' can be holes, and so cannot have 'pupils'");
  mien_entry_unref(like);
}

static void
clear_family(gpointer entry)
{
  g_strfreev(((MienFamily *)entry)->lineage);
}

static void
read_eye_style(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("width", "height", "spacing", "square", "pupil", "lash",
                                            "lid", "slope"));
  *(MienEyeStyle *)entry = (MienEyeStyle){
    .name = name,
    .width = read_number(json, "width", 0.5, 1.5, 1),
    .height = read_number(json, "height", 0.5, 1.5, 1),
    .spacing = read_number(json, "spacing", 0.7, 1.25, 1),
    .square = read_number(json, "square", 0, 1, 0),
    .pupil = read_number(json, "pupil", 0, 0.9, 0.71),
    .lash = read_number(json, "lash", 0, 1, 0),
    .lid = read_number(json, "lid", 0, 0.5, 0),
    .slope = read_number(json, "slope", -0.5, 0.5, 0),
  };
}

MienTable mien_families_table =
    MIEN_OPEN_TABLE("faces/styles.json", "families", "face", MienFamily, read_family, clear_family);
MienTable mien_eye_styles_table = MIEN_OPEN_TABLE("faces/styles.json", "eyeStyles", "eye style",
                                                  MienEyeStyle, read_eye_style, NULL);

const MienFamily *
mien_family_with_nose(void)
{
  const MienFamily *family;
  guint index = 0;

  do
    family = mien_table_entry(&mien_families_table, index++);
  while (family->has.nose == 0);
  return family;
}

const MienFamily *
mien_family_of_eyes_alone(void)
{
  const MienFamily *family;
  guint index = 0;

  do
    family = mien_table_entry(&mien_families_table, index++);
  while (family->has.mouth > 0);
  return family;
}

MienLayout
mien_layout_new(const MienFamily *family, const MienEyeStyle *style)
{
  MienLayout layout = family->layout;

  layout.eye_width *= mien_lerp(1, style->width, family->styled);
  layout.eye_height *= mien_lerp(1, style->height, family->styled);
  layout.eye_x *= mien_lerp(1, style->spacing, family->styled);
  layout.square = fmax(layout.square, style->square);
  layout.pupil *= style->pupil;
  /* Without a white to hang from, lashes only fray an eye. */
  layout.lash = layout.pupil > 0 ? style->lash : 0;
  /* The mouth keeps its distance from taller eyes. */
  layout.mouth_y += fmax(layout.eye_height - family->layout.eye_height, 0);
  return layout;
}
