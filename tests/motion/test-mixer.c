#include <stdlib.h>

#include "support/probe.h"
#include "support/shuffle.h"
#include "support/support.h"

static const MienParameter *
parameter_at(MienCharacter *character, guint index)
{
  return &mien_mixer_body(mien_character_mixer(character))->parameters[index];
}

static double
at(const GArray *values, guint index)
{
  return g_array_index(values, double, index);
}

static gboolean
is_at_a_limit(const MienParameter *parameter, double value)
{
  return value <= parameter->min || value >= parameter->max;
}

Test(mixer, no_change_makes_a_parameter_jump_in_value_or_velocity)
{
  const gint64 instant = 10;
  g_autoptr(Shuffle) shuffle = shuffle_new(7);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  gint64 now = 0;

  mien_character_advance(character, now);
  for (int round = 0; round < 3000; round++) {
    mien_character_advance(character, now += g_rand_int_range(shuffle->rand, 100, SECOND / 4));
    g_autoptr(GArray) earlier = probe_parameters(character);
    mien_character_advance(character, now += instant);
    g_autoptr(GArray) before = probe_parameters(character);
    shuffle_change(shuffle, character);
    g_autoptr(GArray) after = probe_parameters(character);
    mien_character_advance(character, now + instant);
    g_autoptr(GArray) later = probe_parameters(character);

    for (guint i = 0; i < before->len; i++) {
      const MienParameter *parameter = parameter_at(character, i);
      double range = parameter->max - parameter->min;
      double kick = (at(later, i) - at(after, i)) - (at(before, i) - at(earlier, i));

      if (fabs(at(after, i) - at(before, i)) > 1e-6 * fmax(range, 1))
        cr_assert_fail("%s jumps in round %d", parameter->id, round);
      /* In ranges a second. A spring that started afresh would be off by about 5. */
      if (fabs(kick) / range * 1e6 / (double)instant > 0.05 &&
          !is_at_a_limit(parameter, at(later, i)) && !is_at_a_limit(parameter, at(earlier, i)))
        cr_assert_fail("%s is kicked in round %d", parameter->id, round);
    }
  }
}

Test(mixer, time_alone_makes_no_parameter_jump)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(8);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(GArray) last = probe_parameters(character);

  for (gint64 millisecond = 0; millisecond < 90000; millisecond++) {
    mien_character_advance(character, millisecond * 1000);
    if (millisecond % 3000 == 0)
      shuffle_change(shuffle, character);

    GArray *values = probe_parameters(character);
    for (guint i = 0; i < values->len; i++) {
      const MienParameter *parameter = parameter_at(character, i);

      /* The fastest thing, a blink, goes 1.5% of its range in a millisecond. */
      if (fabs(at(values, i) - at(last, i)) > 0.02 * (parameter->max - parameter->min))
        cr_assert_fail("%s jumps at %ld ms", parameter->id, (long)millisecond);
    }
    g_array_unref(last);
    last = values;
  }
}

static guint
count_clear_changes(MienImage *before, MienCharacter *character)
{
  g_autoptr(MienImage) after = support_render(character, mien_image_get_width(before));
  guint count = 0;

  for (int y = 0; y < mien_image_get_height(before); y++) {
    for (int x = 0; x < mien_image_get_width(before); x++)
      count += abs(support_pixel(before, x, y)[3] - support_pixel(after, x, y)[3]) > 128;
  }
  return count;
}

Test(mixer, no_change_makes_the_picture_jump)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(9);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  gint64 now = 0;

  /* Cells and characters can only change whole. */
  g_strfreev(shuffle->names[MIEN_KIND_VARIANT]);
  shuffle->names[MIEN_KIND_VARIANT] = g_strsplit("solid outline glass sticker soft", " ", -1);

  for (int round = 0; round < 600; round++) {
    mien_character_advance(character, now += g_rand_int_range(shuffle->rand, 0, SECOND / 3));

    g_autoptr(MienImage) before = support_render(character, 64);
    shuffle_change(shuffle, character);
    cr_assert_eq(count_clear_changes(before, character), 0, "round %d", round);
  }
}

/* Makes a change every third of a second, which is a whole number of frames at each rate. */
static GBytes *
play(int rate, int thirds)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(10);
  g_autoptr(MienCharacter) character = support_character("key=agent-42");

  for (int frame = 0; frame <= thirds * rate / 3; frame++) {
    mien_character_advance(character, frame * SECOND / rate);
    mien_character_scene(character, (MienView){ 64, 1, 0 });
    if (frame % (rate / 3) == 0)
      shuffle_change(shuffle, character);
  }

  g_autoptr(GArray) values = probe_parameters(character);
  g_autoptr(MienPicture) picture = support_snapshot(character, 256);
  GByteArray *all =
      g_bytes_unref_to_array(mien_picture_encode(picture, MIEN_PICTURE_FORMAT_SVG, NULL));
  g_byte_array_append(all, (guint8 *)values->data, values->len * (guint)sizeof(double));
  return g_byte_array_free_to_bytes(all);
}

Test(mixer, the_frame_rate_does_not_matter)
{
  for (int thirds = 1; thirds < 40; thirds += 6) {
    g_autoptr(GBytes) slow = play(30, thirds);
    g_autoptr(GBytes) usual = play(60, thirds);
    g_autoptr(GBytes) fast = play(144, thirds);
    g_autoptr(GBytes) other = play(60, thirds + 1);

    cr_assert(g_bytes_equal(slow, usual) && g_bytes_equal(usual, fast), "at %d/3 s", thirds);
    cr_assert_not(g_bytes_equal(usual, other));
  }
}

Test(mixer, springs_come_to_rest_exactly_on_the_target)
{
  g_autoptr(MienCharacter) character = support_character("face=cute color=red");

  mien_character_advance(character, 0);
  support_direct(character, "face=line color=#336699");
  cr_assert_eq(probe_parameter(character, "hasColors"), 1);
  mien_character_advance(character, SECOND / 10);
  cr_assert_float_eq(probe_parameter(character, "hasColors"), 0.59, 0.01);
  mien_character_advance(character, 2 * SECOND);
  cr_assert_eq(probe_parameter(character, "hasColors"), 0);
  cr_assert_eq(probe_parameter(character, "hasStrokes"), 1);
  cr_assert_float_eq(probe_parameter(character, "bodyStartGreen"), 0.4, 1e-12);
}
