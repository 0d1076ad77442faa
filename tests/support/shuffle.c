#include "support/shuffle.h"

#include <math.h>

#include "overlay/hud.h"
#include "support/support.h"

Shuffle *
shuffle_new(guint32 seed)
{
  Shuffle *shuffle = g_new0(Shuffle, 1);

  shuffle->rand = g_rand_new_with_seed(seed);
  for (gsize kind = 0; kind < G_N_ELEMENTS(shuffle->names); kind++)
    shuffle->names[kind] = support_list((MienKind)kind);
  return shuffle;
}

void
shuffle_free(Shuffle *shuffle)
{
  for (gsize kind = 0; kind < G_N_ELEMENTS(shuffle->names); kind++)
    g_strfreev(shuffle->names[kind]);
  g_rand_free(shuffle->rand);
  g_free(shuffle);
}

double
shuffle_number(Shuffle *shuffle, double min, double max)
{
  if (g_rand_boolean(shuffle->rand))
    return g_rand_boolean(shuffle->rand) ? min : max;
  return g_rand_double_range(shuffle->rand, min, max);
}

const char *
shuffle_name(Shuffle *shuffle, MienKind kind)
{
  char **names = shuffle->names[kind];

  return names[g_rand_int_range(shuffle->rand, 0, (int)g_strv_length(names))];
}

MienMouth
shuffle_mouth(Shuffle *shuffle)
{
  MienMouth mouth;

  mouth.width = shuffle_number(shuffle, 0, 4);
  mouth.bend = shuffle_number(shuffle, -3, 3);
  mouth.open = shuffle_number(shuffle, 0, 4);
  mouth.wave = shuffle_number(shuffle, -2, 2);
  mouth.skew = shuffle_number(shuffle, -1, 1);
  mouth.dy = shuffle_number(shuffle, -2, 2);
  return mouth;
}

void
shuffle_pose(Shuffle *shuffle, MienCharacter *character)
{
  double turn = shuffle_number(shuffle, -60, 60);
  double tilt = shuffle_number(shuffle, -50, 50);
  double roll = g_rand_double_range(shuffle->rand, -180, 180);
  double gaze_x = shuffle_number(shuffle, -1, 1);
  double gaze_y = shuffle_number(shuffle, -1, 1);

  assert_ok(mien_character_set_pose(character, turn, tilt, roll, &error));
  assert_ok(mien_character_set_gaze(character, gaze_x, gaze_y, &error));
}

static void
set_at_random(Shuffle *shuffle, MienHud *hud, const MienHudField *field)
{
  double min = field->is_divisor ? 1e-3 : fmax(field->min, -5e7);
  double max = fmin(field->max, field->is_whole ? 8 : 5e7);
  double values[MIEN_HUD_MOST_POINTS];

  for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
    values[i] = shuffle_number(shuffle, min, max);

  if (field->slot == MIEN_HUD_SLOT_LIST) {
    gsize count = (gsize)shuffle_number(shuffle, 1, field->most_items);

    assert_ok(mien_hud_set_list(hud, field->name, values, count, &error));
  } else if (field->slot == MIEN_HUD_SLOT_STATE) {
    const char *state = mien_sync_names[g_rand_int_range(shuffle->rand, 0, MIEN_SYNC_COUNT)];

    assert_ok(mien_hud_set_text(hud, field->name, state, &error));
  } else if (field->slot == MIEN_HUD_SLOT_UNIT) {
    assert_ok(mien_hud_set_text(hud, field->name, "\u1eaeWjWWWWWWWWWW", &error));
  } else {
    double value = field->is_whole ? floor(values[0]) : values[0];

    assert_ok(mien_hud_set_number(hud, field->name, value, &error));
  }
}

void
shuffle_hud(Shuffle *shuffle, MienCharacter *character, const char *kind)
{
  g_autoptr(MienHud) hud = mien_hud_new(kind, NULL);

  for (const MienHudField *field = mien_hud_fields(hud->kind); field->name; field++) {
    if (!field->is_optional || g_rand_boolean(shuffle->rand))
      set_at_random(shuffle, hud, field);
  }
  assert_ok(mien_character_set_hud(character, hud, &error));
}

/* Mostly a new value, as from a host. */
static void
change_hud(Shuffle *shuffle, MienCharacter *character)
{
  int choice = g_rand_int_range(shuffle->rand, 0, 4);

  if (choice == 0 || !shuffle->hud_kind)
    shuffle->hud_kind = shuffle_name(shuffle, MIEN_KIND_HUD);
  if (choice == 1)
    support_direct(character, "hud=none");
  else
    shuffle_hud(shuffle, character, shuffle->hud_kind);
}

void
shuffle_change(Shuffle *shuffle, MienCharacter *character)
{
  static const struct {
    const char *word;
    MienKind kind;
  } named[] = {
    { "shape", MIEN_KIND_SHAPE },     { "color", MIEN_KIND_COLOR },
    { "face", MIEN_KIND_FACE },       { "nose", MIEN_KIND_NOSE },
    { "state", MIEN_KIND_STATE },     { "state", MIEN_KIND_STATE },
    { "eyes", MIEN_KIND_EYES },       { "mouth", MIEN_KIND_MOUTH },
    { "variant", MIEN_KIND_VARIANT }, { "key", MIEN_KIND_PRESET },
    { "emotion", MIEN_KIND_EMOTION }, { "accessory", MIEN_KIND_ACCESSORY },
    { "coat", MIEN_KIND_COAT },
  };
  static const char *const fixed[] = {
    "theme=dark",      "theme=light",         "line-weight=0.8", "line-weight=1.25",
    "color=pink,navy", "pose=0,0,0 gaze=0,0", "nose=none",       "acting=full",
    "acting=quiet",    "badge=always",        "badge=auto",      "emotion=neutral",
    "accessory=none",
  };
  guint choice = (guint)g_rand_int_range(shuffle->rand, 0, G_N_ELEMENTS(named) + 5);

  if (choice < G_N_ELEMENTS(named)) {
    g_autofree char *word =
        g_strconcat(named[choice].word, "=", shuffle_name(shuffle, named[choice].kind), NULL);

    support_direct(character, word);
  } else if (choice == G_N_ELEMENTS(named)) {
    shuffle_pose(shuffle, character);
  } else if (choice == G_N_ELEMENTS(named) + 1) {
    support_direct(character, fixed[g_rand_int_range(shuffle->rand, 0, G_N_ELEMENTS(fixed))]);
  } else if (choice > G_N_ELEMENTS(named) + 2) {
    change_hud(shuffle, character);
  } else {
    assert_ok(mien_character_set_eyes(character, NULL, &error));
    assert_ok(mien_character_set_mouth(character, NULL, &error));
  }
}
