#include "face/style.h"

#include "base/maths.h"
#include "face/traits.h"

static double
read_length(MienJson json, const char *key, double fallback)
{
  return mien_json_number(mien_json_get(json, key), -3, 3, fallback);
}

static double
read_switch(MienJson json, const char *key, gboolean fallback)
{
  return mien_json_boolean(mien_json_get(json, key), fallback);
}

static void
read_family(MienJson json, const char *name, gpointer entry)
{
  mien_json_allow_keys(json,
                       MIEN_JSON_KEYS("eyeWidth", "eyeHeight", "eyeX", "eyeY", "square", "pupils",
                                      "mouthY", "mouthUnit", "pen", "shutPen", "smallPen",
                                      "smallGrowth", "styled", "shown", "mouth", "nose", "brows",
                                      "blush", "snout", "colors", "strokes", "acting"));
  *(MienFamily *)entry = (MienFamily){
    name,
    read_switch(json, "shown", TRUE),
    {
        .mouth = read_switch(json, "mouth", FALSE),
        .nose = read_switch(json, "nose", FALSE),
        .brows = read_switch(json, "brows", FALSE),
        .blush = read_switch(json, "blush", FALSE),
        .snout = read_switch(json, "snout", FALSE),
        .colors = read_switch(json, "colors", FALSE),
        .strokes = read_switch(json, "strokes", FALSE),
    },
    {
        .eye_width = read_length(json, "eyeWidth", 1),
        .eye_height = read_length(json, "eyeHeight", 1),
        .eye_x = read_length(json, "eyeX", 1.5),
        .eye_y = read_length(json, "eyeY", 0),
        .square = read_length(json, "square", 0),
        .pupil = read_switch(json, "pupils", FALSE),
        .mouth_y = read_length(json, "mouthY", 1),
        .mouth_unit = read_length(json, "mouthUnit", 0.57),
        .pen = read_length(json, "pen", 0.4),
        .shut_pen = read_length(json, "shutPen", 0.4),
        .small_pen = read_length(json, "smallPen", 1),
        .small_growth = read_length(json, "smallGrowth", 0),
    },
    read_length(json, "styled", 1),
    mien_json_choice(mien_json_get(json, "acting"), mien_acting_names, "acting",
                     MIEN_ACTING_QUIET) == MIEN_ACTING_FULL,
  };
}

static void
read_eye_style(MienJson json, const char *name, gpointer entry)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("width", "height", "spacing", "square", "pupil", "lash",
                                            "lid", "slope"));
  *(MienEyeStyle *)entry = (MienEyeStyle){
    name,
    read_length(json, "width", 1),
    read_length(json, "height", 1),
    read_length(json, "spacing", 1),
    read_length(json, "square", 0),
    read_length(json, "pupil", 0.71),
    read_length(json, "lash", 0),
    read_length(json, "lid", 0),
    read_length(json, "slope", 0),
  };
}

MienTable mien_families_table =
    MIEN_TABLE("faces/styles.json", "families", "face", MienFamily, read_family);
MienTable mien_eye_styles_table =
    MIEN_TABLE("faces/styles.json", "eyeStyles", "eye style", MienEyeStyle, read_eye_style);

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
