#include <math.h>

#include "base/spring.h"
#include "support/support.h"

static const MienSpring SPRINGS[] = { { 12, 1 }, { 12, 0.999999 }, { 20, 0.6 }, { 8, 0.2 } };
static const MienSwing START = { 1, -3 };

static MienSwing
after(MienSpring spring, MienSwing swing, double seconds)
{
  MienSpringStep step = mien_spring_step(spring, seconds);

  return mien_spring_apply(&step, swing);
}

static MienSwing
integrate(MienSpring spring, MienSwing swing, double seconds)
{
  const int steps = 200000;

  for (int i = 0; i < steps; i++) {
    double pull = spring.frequency * swing.offset + 2 * spring.damping * swing.velocity;

    swing.velocity -= spring.frequency * pull * seconds / steps;
    swing.offset += swing.velocity * seconds / steps;
  }
  return swing;
}

Test(spring, the_closed_form_agrees_with_numeric_integration)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SPRINGS); i++) {
    for (int tenths = 0; tenths <= 6; tenths += 2) {
      MienSwing exact = after(SPRINGS[i], START, tenths / 10.0);
      MienSwing numeric = integrate(SPRINGS[i], START, tenths / 10.0);

      cr_expect_float_eq(exact.offset, numeric.offset, 1e-4);
      cr_expect_float_eq(exact.velocity, numeric.velocity, 1e-3);
    }
  }
}

Test(spring, many_short_steps_equal_one_long_one)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SPRINGS); i++) {
    MienSwing whole = after(SPRINGS[i], START, 0.5);
    MienSwing pieces = START;

    for (int frame = 0; frame < 72; frame++)
      pieces = after(SPRINGS[i], pieces, 1 / 144.0);
    cr_expect_float_eq(pieces.offset, whole.offset, 1e-12);
    cr_expect_float_eq(pieces.velocity, whole.velocity, 1e-11);
  }
}

Test(spring, it_comes_to_exact_rest_without_a_visible_jump)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SPRINGS); i++) {
    double duration = mien_spring_duration(SPRINGS[i]);
    MienSwing rest = after(SPRINGS[i], START, duration);

    cr_expect_lt(fabs(after(SPRINGS[i], START, duration * 0.999).offset), 1e-4);
    cr_expect(rest.offset == 0 && rest.velocity == 0);
  }
}
