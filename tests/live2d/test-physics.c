#include "base/limit.h"
#include "bodies/live2d/physics.h"
#include "rigs.h"

enum {
  IN,
  OUT,
  NEXT
};

/* One link of length 10. An input of 100 is a position of 10, or an angle of 90 degrees. */
#define CHAIN(from, input, to, output)                                                             \
  "{'Input': [{'Source': {'Id': '" from "'}, 'Weight': 100, " input "}],"                          \
  "'Output': [{'Destination': {'Id': '" to "'}, 'VertexIndex': 1, " output "}],"                   \
  "'Vertices': [{}, {'Radius': 10, 'Mobility': 0.8, 'Delay': 1, 'Acceleration': 1}],"              \
  "'Normalization': {'Position': {'Minimum': -10, 'Maximum': 10},"                                 \
  "'Angle': {'Minimum': -90, 'Maximum': 90}}}"
#define CHAINS(chains) "{'PhysicsSettings': [" chains "]}"
#define TILT "'Type': 'Angle', 'Reflect': true"
#define HAIR(sources, target)                                                                      \
  "{'physics_hair': [{'lebel': null, 'setup': {'length': 1, 'regist': 1, 'mass': 0.5},"            \
  "'src': [" sources "], 'targets': [{'id': 'Gone', 'ptype': 'angle'},"                            \
  "{'id': 'Out', 'ptype': '" target "', 'scale': 1, 'weight': 1}]}]}"
#define HAIR_TILT "{'id': 'In', 'ptype': 'angle', 'scale': 1, 'weight': 1}"

typedef struct {
  MienRig *rig;
  MienPhysics *physics;
  MienPendulums *pendulums;
} Hung;

static void
hung_clear(Hung *hung)
{
  mien_pendulums_free(hung->pendulums);
  mien_physics_free(hung->physics);
  mien_rig_free(hung->rig);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hung, hung_clear)

static Hung
hang(const char *text)
{
  g_autoptr(GBytes) bytes = rigs_json(text);
  Hung hung = { .rig = rigs_load("strung.moc3") };

  assert_ok(hung.physics = mien_physics_read(bytes, "a", hung.rig, &error));
  hung.pendulums = mien_pendulums_new(hung.physics);
  return hung;
}

static double
output(const Hung *hung, guint parameter, double along)
{
  double values[3] = { 0 };

  mien_pendulums_apply(hung->pendulums, along, values);
  return values[parameter];
}

static double
after_step(const char *text, double input, double seconds)
{
  g_auto(Hung) hung = hang(text);

  mien_pendulums_step(hung.pendulums, (double[3]){ input }, seconds);
  assert_close(output(&hung, OUT, 0.5), output(&hung, OUT, 1) / 2);
  return output(&hung, OUT, 1);
}

static double
at_rest(const char *text, double input, guint parameter)
{
  g_auto(Hung) hung = hang(text);

  mien_pendulums_rest(hung.pendulums, (double[3]){ input });
  cr_assert(mien_pendulums_are_still(hung.pendulums));
  return output(&hung, parameter, 0);
}

Test(physics, a_chain_trails_its_root)
{
  /* The root goes to x = -10, and gravity adds 1 to the link's 10. */
  assert_close(
      after_step(CHAINS(CHAIN("In", "'Type': 'X'", "Out", "'Type': 'Angle'")), 100, 1 / 30.0),
      -atan2(10, 11));
}

Test(physics, outputs_are_scaled_reflected_clamped_and_weighted)
{
  assert_close(at_rest(CHAINS(CHAIN("In", TILT, "Out", "'Type': 'Angle'")), 50, OUT), -G_PI / 4);
  assert_close(
      at_rest(CHAINS(CHAIN("In", TILT, "Out", "'Type': 'Angle', 'Reflect': 'true'")), 100, OUT),
      G_PI / 2);
  assert_close(
      at_rest(CHAINS(CHAIN("In", TILT, "Out", "'Type': 'Angle', 'Scale': '-500', 'Weight': 25")),
              100, OUT),
      25);
}

Test(physics, an_output_of_type_x_or_y_writes_zero)
{
  g_auto(Hung) hung = hang(CHAINS(CHAIN("In", TILT, "Out", "'Type': 'X', 'Scale': 5") "," CHAIN(
      "In", TILT, "Next", "'Type': 'Y', 'Weight': 25")));
  double values[3] = { 50, 40, 40 };

  mien_pendulums_rest(hung.pendulums, values);
  mien_pendulums_apply(hung.pendulums, 1, values);
  assert_close(values[OUT], 0);
  assert_close(values[NEXT], 30);
}

Test(physics, one_chain_drives_the_next)
{
  static const char text[] =
      CHAINS(CHAIN("In", TILT, "Out", "'Type': 'Angle', 'Scale': -31.831") "," CHAIN(
          "Out", TILT, "Next", "'Type': 'Angle'"));
  g_auto(Hung) hung = hang(text);

  assert_close(at_rest(text, 100, NEXT), -G_PI / 4);
  cr_assert(mien_physics_reads(hung.physics, OUT) && !mien_physics_reads(hung.physics, NEXT));
}

Test(physics, a_hair_falls_towards_tilted_gravity)
{
  double angle = atan(9.8 * 0.1 * 0.1) * 180 / G_PI;

  assert_close(after_step(HAIR(HAIR_TILT, "angle"), 90, 0.1), angle);
  assert_close(after_step(HAIR(HAIR_TILT, "angle_v"), 90, 0.1), angle / 0.1);
  assert_close(after_step(HAIR(HAIR_TILT, "angle"), 90, 0.001),
               after_step(HAIR(HAIR_TILT, "angle"), 90, 0.033));
}

Test(physics, a_hairs_sources_act_from_last_to_first)
{
  assert_close(at_rest(HAIR("{'id': 'Next', 'ptype': 'angle', 'weight': 0.25}," HAIR_TILT, "angle"),
                       40, OUT),
               30);
}

Test(physics, pendulums_come_to_the_rest_that_was_foretold)
{
  static const char *const texts[] = {
    CHAINS(CHAIN("In", TILT, "Out", "'Type': 'Angle', 'Scale': 50")),
    HAIR("{'id': 'In', 'ptype': 'angle', 'weight': 0.5}", "angle"),
  };

  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_auto(Hung) hung = hang(texts[i]);

    for (int step = 0; !mien_pendulums_are_still(hung.pendulums); step++) {
      cr_assert_lt(step, 600);
      mien_pendulums_step(hung.pendulums, (double[3]){ 40 }, 1 / 30.0);
    }
    /* Within half of what counts as a move, in a range of 200. */
    cr_assert_float_eq(output(&hung, OUT, 1), at_rest(texts[i], 40, OUT), 1);
  }
}

Test(physics, a_hair_with_no_drag_comes_to_rest_too)
{
  g_auto(Hung) hung =
      hang("{'physics_hair': [{'setup': {'length': 1, 'regist': 0, 'mass': 1},"
           "'src': [" HAIR_TILT "], 'targets': [{'id': 'Out', 'ptype': 'angle'}]}]}");

  for (int step = 0; !mien_pendulums_are_still(hung.pendulums); step++) {
    cr_assert_lt(step, 5 * 30);
    mien_pendulums_step(hung.pendulums, (double[3]){ 40 }, 1 / 30.0);
  }
  cr_assert_float_eq(output(&hung, OUT, 1), 40, 1);
}

Test(physics, absurd_numbers_spoil_no_parameter)
{
  g_auto(Hung) hung =
      hang(HAIR("{'id': 'In', 'ptype': 'x', 'scale': 1e300, 'weight': 1e300}", "angle_v"));

  for (int step = 0; step < 200; step++) {
    mien_pendulums_step(hung.pendulums, (double[]){ 1, NAN, INFINITY }, step % 9 ? 0.1 : NAN);
    cr_assert_leq(fabs(output(&hung, OUT, 1)), 100);
  }
}

Test(physics, the_step_is_the_files_within_reason)
{
  g_auto(Hung) stated = hang("{'Meta': {'Fps': 60}}");
  g_auto(Hung) absurd = hang("{'Meta': {'Fps': 1e9}}");
  g_auto(Hung) odd = hang("{'Meta': null, 'PhysicsSettings': [null, 1, {'Vertices': 'none'}]}");

  cr_assert_eq(mien_physics_step_length(stated.physics), 1 / 60.0);
  cr_assert_eq(mien_physics_step_length(absurd.physics), 1 / 240.0);
  cr_assert_eq(mien_physics_step_length(odd.physics), 1 / 30.0);
  cr_assert(mien_pendulums_are_still(odd.pendulums));
}

Test(physics, broken_and_oversized_files_are_refused)
{
  g_autoptr(MienRig) rig = rigs_load("strung.moc3");
  g_autoptr(GString) text = g_string_new("{'PhysicsSettings': [{'Vertices': [");
  g_autoptr(GBytes) list = rigs_json("[]");
  g_autoptr(GBytes) large = NULL;

  for (int i = 0; i < MIEN_MAX_PHYSICS_ITEMS; i++)
    g_string_append(text, "{},");
  large = rigs_json(g_string_append(text, "]}]}")->str);
  assert_fails(mien_physics_read(list, "a", rig, &error), MIEN_ERROR_INVALID_DATA, "an object");
  assert_fails(mien_physics_read(large, "a", rig, &error), MIEN_ERROR_LIMIT, "65536");
}
