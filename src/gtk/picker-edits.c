#include "picker-edits.h"

/* The others, such as `badge`, are the app's business. */
static const char *const OFFERED[] = { "preset",     "shape",  "color",     "face",
                                       "nose",       "series", "variant",   "eye-style",
                                       "rest-mouth", "outfit", "accessory", "coat" };
static const char *const SHUFFLED[] = { "shape",      "color",     "nose", "eye-style",
                                        "rest-mouth", "accessory", "coat" };

MienLook *
mien_gtk_look_reset(const MienLook *look)
{
  MienLook *reset = mien_look_copy(look);

  for (gsize i = 0; i < G_N_ELEMENTS(OFFERED); i++)
    mien_look_set_trait(reset, OFFERED[i], NULL, NULL);
  return reset;
}

gboolean
mien_gtk_look_can_reset(const MienLook *look)
{
  g_autoptr(MienLook) reset = mien_gtk_look_reset(look);
  g_autofree char *before = mien_look_to_string(look);
  g_autofree char *after = mien_look_to_string(reset);

  return !g_str_equal(before, after);
}

/* A choice must show, so it unsets whatever would override it. */
MienLook *
mien_gtk_look_choose(const MienLook *look, const char *trait, const char *value)
{
  MienLook *chosen =
      g_str_equal(trait, "preset") ? mien_gtk_look_reset(look) : mien_look_copy(look);

  if (g_str_equal(trait, "variant"))
    mien_look_set_series(chosen, NULL, NULL);
  if (g_str_equal(trait, "outfit") && g_str_equal(value, "true")) {
    mien_look_set_trait(chosen, "accessory", NULL, NULL);
    mien_look_set_trait(chosen, "coat", NULL, NULL);
  }
  mien_look_set_trait(chosen, trait, value, NULL);
  return chosen;
}

/* A random key deals the traits, since a key stays in the cast, and knows which hats and coats suit
 * a shape. */
MienLook *
mien_gtk_look_shuffle(const MienLook *look)
{
  g_autofree char *key = g_uuid_string_random();
  g_autoptr(MienLook) dealt = mien_look_new(mien_look_get_catalog(look));
  MienLook *shuffled = mien_look_copy(look);

  mien_look_set_key(dealt, key, NULL);
  mien_look_set_trait(dealt, "outfit", "true", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(SHUFFLED); i++)
    mien_look_set_trait(shuffled, SHUFFLED[i], mien_look_get_trait(dealt, SHUFFLED[i]), NULL);
  return shuffled;
}
