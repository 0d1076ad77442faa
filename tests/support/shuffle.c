#include "support/shuffle.h"

#include "support/support.h"

Shuffle *
shuffle_new(guint32 seed)
{
  Shuffle *shuffle = g_new(Shuffle, 1);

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

void
shuffle_change(Shuffle *shuffle, MienCharacter *character)
{
  static const struct {
    const char *word;
    MienKind kind;
  } named[] = {
    { "shape", MIEN_KIND_SHAPE }, { "color", MIEN_KIND_COLOR }, { "face", MIEN_KIND_FACE },
    { "nose", MIEN_KIND_NOSE },   { "state", MIEN_KIND_STATE }, { "state", MIEN_KIND_STATE },
    { "eyes", MIEN_KIND_EYES },   { "mouth", MIEN_KIND_MOUTH }, { "variant", MIEN_KIND_VARIANT },
    { "key", MIEN_KIND_PRESET },
  };
  static const char *const fixed[] = {
    "theme=dark",      "theme=light",         "line-weight=0.8", "line-weight=1.25",
    "color=pink,navy", "pose=0,0,0 gaze=0,0", "nose=none",
  };
  guint choice = (guint)g_rand_int_range(shuffle->rand, 0, G_N_ELEMENTS(named) + 3);

  if (choice < G_N_ELEMENTS(named)) {
    g_autofree char *word =
        g_strconcat(named[choice].word, "=", shuffle_name(shuffle, named[choice].kind), NULL);

    support_direct(character, word);
  } else if (choice == G_N_ELEMENTS(named)) {
    shuffle_pose(shuffle, character);
  } else if (choice == G_N_ELEMENTS(named) + 1) {
    support_direct(character, fixed[g_rand_int_range(shuffle->rand, 0, G_N_ELEMENTS(fixed))]);
  } else {
    assert_ok(mien_character_set_eyes(character, NULL, &error));
    assert_ok(mien_character_set_mouth(character, NULL, &error));
  }
}
