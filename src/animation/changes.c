#include "animation/changes.h"

#include <cJSON.h>
#include <math.h>

#include "base/name.h"
#include "character/character.h"
#include "face/traits.h"

/* Each reader gets a member that the step has. One that does not exist was null, and clears. */
typedef void LookReader(MienJson value, MienLook *look, GError **error);
typedef void CharacterReader(MienJson value, MienCharacter *character, GError **error);

static double
any_number(MienJson value)
{
  return mien_json_number(value, -HUGE_VAL, HUGE_VAL, 0);
}

static void
read_line_weight(MienJson value, MienLook *look, GError **error)
{
  if (mien_json_exists(value))
    mien_look_set_line_weight(look, any_number(value), error);
  else
    mien_look_unset_line_weight(look);
}

static void
read_grid(MienJson value, MienLook *look, GError **error)
{
  double cells = any_number(value);
  MienTraits checked = { 0 };

  if (!mien_json_exists(value) || mien_traits_set_grid(&checked, cells, error))
    mien_look_set_grid(look, (int)cells, error);
}

static void
read_state(MienJson value, MienCharacter *character, GError **error)
{
  mien_character_set_state(character, mien_json_string(value, NULL), error);
}

static void
read_emotion(MienJson value, MienCharacter *character, GError **error)
{
  mien_character_set_emotion(character, mien_json_string(value, NULL), error);
}

static void
read_eyes(MienJson value, MienCharacter *character, GError **error)
{
  mien_character_set_eyes(character, mien_json_string(value, NULL), error);
}

static void
read_mouth(MienJson value, MienCharacter *character, GError **error)
{
  MienMouth mouth;

  if (mien_json_is_list(value)) {
    double n[6] = { 0 };

    mien_json_numbers(value, -HUGE_VAL, HUGE_VAL, n, G_N_ELEMENTS(n));
    mien_character_set_mouth(character, &(MienMouth){ n[0], n[1], n[2], n[3], n[4], n[5] }, error);
    return;
  }

  const char *name = mien_json_string(value, NULL);
  if (!name || mien_mouth_parse(name, &mouth, error))
    mien_character_set_mouth(character, name ? &mouth : NULL, error);
}

static void
read_hud(MienJson value, MienCharacter *character, GError **error)
{
  char *json = mien_json_exists(value) ? cJSON_PrintUnformatted(value.node) : NULL;
  g_autoptr(MienHud) hud = json ? mien_hud_new_from_json(json, error) : NULL;

  if (!json || hud)
    mien_character_set_hud(character, hud, error);
  cJSON_free(json);
}

static void
read_angle(MienJson value, MienCharacter *character, GError **error)
{
  const MienDirection *now = mien_character_direction(character);
  double degrees = any_number(value);

  mien_character_set_pose(character, g_str_equal(value.key, "turn") ? degrees : now->turn,
                          g_str_equal(value.key, "tilt") ? degrees : now->tilt,
                          g_str_equal(value.key, "roll") ? degrees : now->roll, error);
}

static void
read_gaze(MienJson value, MienCharacter *character, GError **error)
{
  double gaze[2] = { 0, 0 };

  mien_json_numbers(value, -HUGE_VAL, HUGE_VAL, gaze, G_N_ELEMENTS(gaze));
  mien_character_set_gaze(character, gaze[0], gaze[1], error);
}

static void
read_theme(MienJson value, MienCharacter *character, GError **error)
{
  static const char *const names[] = {
    [MIEN_THEME_LIGHT] = "light", [MIEN_THEME_DARK] = "dark", NULL
  };

  mien_character_set_theme(character,
                           (MienTheme)mien_json_choice(value, names, "theme", MIEN_THEME_LIGHT));
}

/* Each has one of the three ways to be read. */
static const struct {
  const char *key;
  CharacterReader *read_character;
  LookReader *read_look;
  gboolean (*set_text)(MienLook *look, const char *text, GError **error);
} CHANGES[] = {
  { "state", .read_character = read_state },
  { "emotion", .read_character = read_emotion },
  { "eyes", .read_character = read_eyes },
  { "mouth", .read_character = read_mouth },
  { "hud", .read_character = read_hud },
  { "turn", .read_character = read_angle },
  { "tilt", .read_character = read_angle },
  { "roll", .read_character = read_angle },
  { "gaze", .read_character = read_gaze },
  { "theme", .read_character = read_theme },
  { "key", .set_text = mien_look_set_key },
  { "preset", .set_text = mien_look_set_preset },
  { "shape", .set_text = mien_look_set_shape },
  { "color", .set_text = mien_look_set_color },
  { "face", .set_text = mien_look_set_face },
  { "faceColor", .set_text = mien_look_set_face_color },
  { "nose", .set_text = mien_look_set_nose },
  { "series", .set_text = mien_look_set_series },
  { "variant", .set_text = mien_look_set_variant },
  { "lineWeight", .read_look = read_line_weight },
  { "grid", .read_look = read_grid },
};

static void
check_keys(MienJson step)
{
  const char *keys[G_N_ELEMENTS(CHANGES) + 4] = { "at", "gesture", "emote" };

  for (gsize i = 0; i < G_N_ELEMENTS(CHANGES); i++)
    keys[i + 3] = CHANGES[i].key;
  mien_json_allow_keys(step, keys);
}

/* Unlike mien_json_get(), this tells a null from a member that is not there. */
static gboolean
mentions(MienJson step, const char *key)
{
  MIEN_JSON_FOREACH (member, mien_json_first_member(step)) {
    if (g_str_equal(member.key, key))
      return TRUE;
  }
  return FALSE;
}

static void
read_change(gsize index, MienJson value, MienCharacter *character, MienLook *look)
{
  GError *error = NULL;

  if (CHANGES[index].read_character)
    CHANGES[index].read_character(value, character, &error);
  else if (CHANGES[index].read_look)
    CHANGES[index].read_look(value, look, &error);
  else
    CHANGES[index].set_text(look, mien_json_string(value, NULL), &error);
  if (error)
    mien_json_take_error(value, error);
}

/* A look would quietly show the series' first variant, which is not what the step says. */
static void
check_variant(MienJson value, const MienLook *look)
{
  const char *variant = mien_json_string(value, NULL);

  if (variant && !mien_name_equal(variant, mien_look_get_variant(look)))
    mien_json_fail(value, "this is no variant of the %s series; set \"series\" too",
                   mien_look_get_series(look));
}

gboolean
mien_changes_read(MienJson step, MienCharacter *character)
{
  g_autoptr(MienLook) look = mien_look_copy(mien_character_get_look(character));

  check_keys(step);
  for (gsize i = 0; i < G_N_ELEMENTS(CHANGES); i++) {
    if (mentions(step, CHANGES[i].key))
      read_change(i, mien_json_get(step, CHANGES[i].key), character, look);
  }
  check_variant(mien_json_get(step, "variant"), look);
  mien_character_set_look(character, look);
  return mentions(step, "state");
}
