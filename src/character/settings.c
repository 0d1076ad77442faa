#include "character/settings.h"

#include "base/error.h"
#include "base/json-parse.h"
#include "base/name.h"
#include "base/number.h"
#include "character/character.h"
#include "face/look.h"

typedef struct {
  MienOption option;
  gboolean (*set)(MienCharacter *self, const char *text, GError **error);
} Setting;

static gboolean
set_mouth(MienCharacter *self, const char *text, GError **error)
{
  MienMouth mouth;

  return (!text || mien_mouth_parse(text, &mouth, error)) &&
         mien_character_set_mouth(self, text ? &mouth : NULL, error);
}

static gboolean
set_hud(MienCharacter *self, const char *text, GError **error)
{
  g_autoptr(MienHud) hud = text ? mien_hud_new_from_json(text, error) : NULL;

  return (!text || hud) && mien_character_set_hud(self, hud, error);
}

static gboolean
set_count(MienCharacter *self, const char *text, GError **error)
{
  double count = 0;

  if (!text || (mien_number_parse_list(text, &count, 1) && count >= 0 && count <= G_MAXUINT &&
                count == floor(count))) {
    mien_character_set_count(self, (guint)count);
    return TRUE;
  }

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "count must be a whole number from 0 to %u, not %s", G_MAXUINT, quoted);
}

static gboolean
set_angle(MienCharacter *self, guint setting, const char *text, GError **error)
{
  const MienSettings *now = &mien_character_direction(self)->settings;
  double angles[] = { now->turn, now->tilt, now->roll };
  double *angle = &angles[setting - MIEN_SETTING_TURN];

  *angle = 0;
  return mien_option_parse_number(mien_setting_option(setting), text, angle, error) &&
         mien_character_set_pose(self, angles[0], angles[1], angles[2], error);
}

static gboolean
set_gaze(MienCharacter *self, const char *text, GError **error)
{
  double gaze[2] = { 0, 0 };

  if (!text || mien_number_parse_list(text, gaze, 2))
    return mien_character_set_gaze(self, gaze[0], gaze[1], error);

  g_autofree char *quoted = mien_quote(text);
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "gaze must be two finite numbers as X,Y, not %s", quoted);
}

static gboolean
set_framing(MienCharacter *self, const char *text, GError **error)
{
  static const char *const names[] = { "auto", "portrait", "whole", NULL };
  int index = text ? mien_name_find(names, text, "framing", error) : 0;

  if (index >= 0)
    mien_character_set_framing(self, (MienFraming)index);
  return index >= 0;
}

/* NULL unless the text is a JSON list of strings. */
static char **
parse_json_names(const char *text)
{
  g_autoptr(cJSON) list = cJSON_ParseWithOpts(text, NULL, TRUE);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  const cJSON *item;

  if (!cJSON_IsArray(list))
    return NULL;
  cJSON_ArrayForEach (item, list) {
    if (!cJSON_IsString(item))
      return NULL;
    g_strv_builder_add(names, item->valuestring);
  }
  return g_strv_builder_end(names);
}

static char **
parse_wear(const MienWardrobe *wardrobe, const char *text)
{
  char **names = parse_json_names(text);
  gboolean is_none = mien_name_equal(text, "none") && !mien_wardrobe_find(wardrobe, text, NULL);

  return names ? names : mien_wardrobe_split(wardrobe, is_none ? "" : text);
}

static gboolean
set_wear(MienCharacter *self, const char *text, GError **error)
{
  g_auto(GStrv) names = text ? parse_wear(mien_character_wardrobe(self), text) : NULL;

  return mien_character_set_wear(self, (const char *const *)names, error);
}

static gboolean
set_theme(MienCharacter *self, const char *text, GError **error)
{
  static const char *const names[] = { "light", "dark", NULL };
  int index = text ? mien_name_find(names, text, "theme", error) : 0;

  if (index >= 0)
    mien_character_set_theme(self, (MienTheme)index);
  return index >= 0;
}

/* In the order of the enum. The angles have no function of their own. */
static const Setting SETTINGS[MIEN_SETTING_COUNT - MIEN_TRAIT_COUNT] = {
  { { "state", "state", MIEN_VALUE_TEXT, "NAME", "What the agent is doing (default: idle)" },
    mien_character_set_state },
  { { "emotion", "emotion", MIEN_VALUE_TEXT, "NAME", "How it feels (default: neutral)" },
    mien_character_set_emotion },
  { { "eyes", "eyes", MIEN_VALUE_TEXT, "NAME", "Eyes in place of the state's" },
    mien_character_set_eyes },
  { { "mouth", "mouth", MIEN_VALUE_MOUTH, "MOUTH", "A name, or width,bend,open,wave,skew,dy" },
    set_mouth },
  { { "hud", "hud", MIEN_VALUE_OBJECT, "JSON",
      "A dial, such as {\"kind\":\"progress\",\"value\":0.65}" },
    set_hud },
  { { "count", "count", MIEN_VALUE_NUMBER, "N", "An unread count (default: 0, which shows none)" },
    set_count },
  { { "turn", "turn", MIEN_VALUE_NUMBER, "DEGREES", "Turn to the right" }, NULL },
  { { "tilt", "tilt", MIEN_VALUE_NUMBER, "DEGREES", "Tilt up" }, NULL },
  { { "roll", "roll", MIEN_VALUE_NUMBER, "DEGREES", "Roll clockwise" }, NULL },
  { { "gaze", "gaze", MIEN_VALUE_PAIR, "X,Y", "Look right and up, each from -1 to 1" }, set_gaze },
  { { "framing", "framing", MIEN_VALUE_TEXT, "NAME",
      "Of any body but a mark: portrait, whole, or auto to go by the size" },
    set_framing },
  { { "wear", "wear", MIEN_VALUE_LIST, "NAME,...",
      "Expressions to keep on, or none (default: the package's)" },
    set_wear },
  { { "theme", "theme", MIEN_VALUE_TEXT, "NAME",
      "The page that it is for: light, dark or auto (an SVG that follows it)" },
    set_theme },
};

const MienOption *
mien_setting_option(guint setting)
{
  return setting < MIEN_TRAIT_COUNT ? &mien_traits[setting].option
                                    : &SETTINGS[setting - MIEN_TRAIT_COUNT].option;
}

gboolean
mien_character_set_by_text(MienCharacter *self, guint setting, const char *text, GError **error)
{
  const Setting *row = &SETTINGS[setting - MIEN_TRAIT_COUNT];

  return row->set ? row->set(self, text, error) : set_angle(self, setting, text, error);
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

gboolean
mien_character_read_step(MienCharacter *self, MienJson step)
{
  g_autoptr(MienLook) look = mien_look_copy(mien_character_get_look(self));
  const char *keys[MIEN_SETTING_COUNT + 5] = {
    [MIEN_SETTING_COUNT] = "at", "gesture", "emote", MIEN_LOOK_TEXT_KEY
  };
  MienJson variant = mien_json_get(step, "variant");
  GError *error = NULL;

  for (guint i = 0; i < MIEN_SETTING_COUNT; i++)
    keys[i] = mien_setting_option(i)->key;
  mien_json_allow_keys(step, keys);

  mien_look_read_text(look, step);
  for (guint i = 0; i < MIEN_SETTING_COUNT; i++) {
    if (!mentions(step, keys[i]))
      continue;
    if (i < MIEN_TRAIT_COUNT) {
      mien_look_read_trait(look, (MienTrait)i, step);
      continue;
    }

    MienJson value = mien_json_get(step, keys[i]);
    g_autofree char *text = mien_option_read(mien_setting_option(i), value);
    if (!mien_character_set_by_text(self, i, text, &error))
      mien_json_take_error(value, g_steal_pointer(&error));
  }
  if (!mien_look_check_variant(look, mien_json_string(variant, NULL), &error))
    mien_json_take_error(variant, error);
  mien_character_set_look(self, look);
  return mentions(step, "state");
}
