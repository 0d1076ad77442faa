#include <math.h>

#include "motion/crossfade.h"
#include "support/support.h"

static const int ITEMS[12];

static double
weight_of(const MienCrossfade *fade, gconstpointer item, double now)
{
  for (guint i = 0; i < mien_crossfade_count(fade, now); i++) {
    if (mien_crossfade_share(fade, i, now).item == item)
      return mien_crossfade_share(fade, i, now).weight;
  }
  return 0;
}

Test(crossfade, weights_add_up_and_never_jump_however_fast_the_choice_changes)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(6);
  MienCrossfade fade;
  double now = 0;

  mien_crossfade_init(&fade, NULL, NULL);
  mien_crossfade_choose(&fade, ITEMS, now, TRUE);
  for (int round = 0; round < 500; round++) {
    double before[G_N_ELEMENTS(ITEMS)];
    double total = 0;

    now += g_rand_double_range(rand, 0, 0.06);
    for (gsize i = 0; i < G_N_ELEMENTS(ITEMS); i++)
      total += before[i] = weight_of(&fade, &ITEMS[i], now);
    cr_assert_float_eq(total, 1, 0.01);

    mien_crossfade_choose(&fade, &ITEMS[g_rand_int_range(rand, 0, G_N_ELEMENTS(ITEMS))], now,
                          FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(ITEMS); i++)
      cr_assert_float_eq(weight_of(&fade, &ITEMS[i], now), before[i], 1e-3);
    cr_assert_leq(mien_crossfade_count(&fade, now), G_N_ELEMENTS(ITEMS));
  }
  cr_assert_eq(mien_crossfade_count(&fade, now + 1), 1);
  mien_crossfade_clear(&fade);
}

Test(crossfade, a_weight_keeps_its_velocity_when_the_choice_goes_back)
{
  MienCrossfade fade;

  mien_crossfade_init(&fade, NULL, NULL);
  mien_crossfade_choose(&fade, &ITEMS[0], 0, TRUE);
  mien_crossfade_choose(&fade, &ITEMS[1], 0, FALSE);

  double at_turn = weight_of(&fade, &ITEMS[1], 0.1);
  double step_before = at_turn - weight_of(&fade, &ITEMS[1], 0.1 - 1e-5);
  mien_crossfade_choose(&fade, &ITEMS[0], 0.1, FALSE);
  cr_assert_gt(step_before, 1e-5);
  cr_assert_float_eq(weight_of(&fade, &ITEMS[1], 0.1 + 1e-5) - at_turn, step_before, 1e-7);
  mien_crossfade_clear(&fade);
}

Test(crossfade, it_holds_a_reference_to_each_item_that_shows)
{
  GObject *first = g_object_new(G_TYPE_OBJECT, NULL);
  GObject *second = g_object_new(G_TYPE_OBJECT, NULL);
  MienCrossfade fade;

  mien_crossfade_init(&fade, g_object_ref, g_object_unref);
  mien_crossfade_choose(&fade, first, 0, TRUE);
  mien_crossfade_choose(&fade, second, 0, FALSE);
  mien_crossfade_choose(&fade, first, 0.1, FALSE);
  cr_assert(first->ref_count == 2 && second->ref_count == 2);
  mien_crossfade_choose(&fade, first, 0.2, TRUE);
  cr_assert(first->ref_count == 2 && second->ref_count == 1);
  mien_crossfade_clear(&fade);
  cr_assert_eq(first->ref_count, 1);
  g_object_unref(first);
  g_object_unref(second);
}
