#include "base/maths.h"
#include "keyframes/channel.h"
#include "support/support.h"

#define COUNT 201

typedef struct {
  MienSampleTime ticks[COUNT];
  float values[COUNT];
} Curve;

static Curve
sample(double (*function)(double time))
{
  Curve curve;

  for (guint i = 0; i < COUNT; i++) {
    curve.ticks[i] = (MienSampleTime){ i, .holds = i + 1 == COUNT };
    curve.values[i] = (float)function(i);
  }
  return curve;
}

static MienChannel
fit(const Curve *curve, double distance)
{
  return mien_channel_fit((MienSamples){ curve->ticks, COUNT, curve->values, 1, 1 },
                          (MienTolerance){ distance, 0 });
}

static double
value_at(const MienChannel *channel, double time)
{
  double value;

  mien_channel_evaluate(channel, time, &value);
  return value;
}

static double
breath(double time)
{
  return 40 * cos(MIEN_TAU * time / 100);
}

static double
spin(double time)
{
  return 18 * time;
}

static double
tremor(double time)
{
  return 7 + 0.4 * sin(time);
}

static double
ledge(double time)
{
  return time < 50 ? 0 : 300;
}

Test(channel, smooth_motion_takes_few_keyframes)
{
  const struct {
    double (*function)(double time);
    guint most;
  } cases[] = { { tremor, 1 }, { spin, 2 }, { breath, 6 } };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    Curve curve = sample(cases[i].function);
    MienChannel channel = fit(&curve, 1.5);

    cr_expect_leq(mien_channel_count(&channel), cases[i].most, "case %zu", i);
    for (guint j = 0; j + 1 < 2 * COUNT; j++)
      cr_assert_float_eq(value_at(&channel, j / 2.0), cases[i].function(j / 2.0), 1.51);
    mien_channel_clear(&channel);
  }
}

Test(channel, any_curve_stays_within_the_tolerance)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(20);

  for (int round = 0; round < 200; round++) {
    Curve curve = sample(tremor);
    double distance = g_rand_double_range(rand, 0.6, 30);
    double speed = 0;

    for (guint i = 1; i < COUNT; i++) {
      speed = 0.9 * speed + g_rand_double_range(rand, -1, 1) * (round % 20);
      curve.values[i] = curve.values[i - 1] + (float)speed;
      curve.ticks[i].holds |= g_rand_int_range(rand, 0, 50) == 0;
    }

    MienChannel channel = fit(&curve, distance);
    for (guint i = 0; i < COUNT; i++)
      cr_assert_float_eq(value_at(&channel, i), curve.values[i], distance + 0.01);
    for (guint i = 0; i < mien_channel_count(&channel); i++) {
      const MienKeyframe *keyframe = mien_channel_keyframe(&channel, i);

      cr_assert(MIN(keyframe->leaves, keyframe->arrives) >= 0 &&
                MAX(keyframe->leaves, keyframe->arrives) <= 1000);
    }
    mien_channel_clear(&channel);
  }
}

Test(channel, a_jump_has_nothing_between_its_frames)
{
  Curve curve = sample(ledge);

  curve.ticks[49].holds = TRUE;

  MienChannel channel = fit(&curve, 1);
  cr_expect_eq(mien_channel_count(&channel), 2);
  cr_expect_eq(value_at(&channel, 49.9), 0);
  cr_expect_eq(value_at(&channel, 50), 300);
  mien_channel_clear(&channel);
}

Test(channel, a_pinned_frame_is_exact)
{
  Curve curve = sample(breath);

  for (guint i = 7; i < COUNT; i += 13)
    curve.ticks[i].is_pinned = TRUE;

  MienChannel channel = fit(&curve, 1.9);
  for (guint i = 7; i < COUNT; i += 13)
    cr_expect_float_eq(value_at(&channel, i), curve.values[i], 0.5);
  mien_channel_clear(&channel);
}
