/* Moves pendulums: chains of particles in Cubism 3, and single hairs in Cubism 2. Both hang
 * towards +y. */
#include "bodies/live2d/physics-works.h"

#define LONGEST_STEP 1.0
#define SHORTEST_HAIR_STEP 0.033
#define HAIR_GRAVITY 9.8
/* A chain's delays are in frames of this rate. */
#define CHAIN_FPS 30
#define CHAIN_AIR_RESISTANCE 5
/* Of a chain's range of positions: nearer than this to the middle, a particle is put on it. */
#define CHAIN_SNAP 0.001
/* In ranges of a parameter a second. A swing is that slow at its turn too, but not for long. */
#define STILL_SPEED 0.002
#define STILL_SECONDS 0.3

typedef struct {
  double x, y;
} Vector;

typedef struct {
  Vector position, velocity;
} Body;

typedef struct {
  double tilt;         /* of gravity: in radians for a chain, and in degrees for a hair */
  double angle, speed; /* of a hair, in degrees */
} Swing;

typedef struct {
  double previous, latest; /* scaled, but not clamped */
} Output;

struct MienPendulums {
  const MienPhysics *physics;
  Body *bodies;
  Swing *swings;
  Output *outputs;
  double *values; /* in which one pendulum's outputs reach the next one's inputs */
  double seconds_still;
};

/* One pendulum and its state. */
typedef struct {
  const MienPhysics *physics;
  const MienPendulum *pendulum;
  const MienParticle *particles;
  Body *bodies;
  Swing *swing;
} Strand;

static Vector
plus(Vector a, Vector b, double times)
{
  return (Vector){ a.x + b.x * times, a.y + b.y * times };
}

static Vector
rate(Vector from, Vector to, double time)
{
  return (Vector){ (to.x - from.x) / time, (to.y - from.y) / time };
}

static Vector
unit(Vector v, Vector fallback)
{
  double length = sqrt(v.x * v.x + v.y * v.y);

  return length > 0 ? (Vector){ v.x / length, v.y / length } : fallback;
}

static Vector
downwards(double tilt)
{
  return (Vector){ sin(tilt), cos(tilt) };
}

static double
turn(Vector from, Vector to)
{
  return remainder(atan2(to.y, to.x) - atan2(from.y, from.x), MIEN_TAU);
}

/* Not quite a rotation, as y is made from the new x. Models were tuned with that. */
static Vector
skew(Vector v, double angle)
{
  double x = v.x * cos(angle) - v.y * sin(angle);

  return (Vector){ x, x * sin(angle) + v.y * cos(angle) };
}

static Strand
strand_at(const MienPendulums *pendulums, guint index)
{
  const MienPhysics *physics = pendulums->physics;
  const MienPendulum *pendulum = &g_array_index(physics->pendulums, MienPendulum, index);
  guint first = pendulum->particles.first;

  return (Strand){ physics, pendulum, &g_array_index(physics->particles, MienParticle, first),
                   &pendulums->bodies[first], &pendulums->swings[index] };
}

static const MienPhysicsLink *
input_at(const Strand *strand, guint index)
{
  return &g_array_index(strand->physics->inputs, MienPhysicsLink,
                        strand->pendulum->inputs.first + index);
}

static void
hang_straight(const Strand *strand)
{
  *strand->swing = (Swing){ 0 };
  strand->bodies[0] = (Body){ 0 };
  for (guint i = 1; i < strand->pendulum->particles.count; i++)
    strand->bodies[i] =
        (Body){ .position.y = strand->bodies[i - 1].position.y + strand->particles[i].radius };
}

static double
normalize(double value, const MienRigParameter *parameter, const MienNormalization *to)
{
  double half = (parameter->max - parameter->min) / 2;
  double offset = half > 0 ? (value - parameter->min) / half - 1 : 0;

  return mien_lerp(to->middle, offset > 0 ? to->high : to->low, fabs(offset));
}

/* Returns the tilt of gravity. */
static double
place_chain_root(const Strand *chain, const double *values)
{
  const MienPendulum *pendulum = chain->pendulum;
  double sums[MIEN_SWING_SPEED] = { 0 };
  double tilt;

  for (guint i = 0; i < pendulum->inputs.count; i++) {
    const MienPhysicsLink *input = input_at(chain, i);

    sums[input->kind] +=
        input->scale * input->weight *
        normalize(values[input->parameter], &chain->physics->rig->parameters[input->parameter],
                  input->kind == MIEN_SWING_ANGLE ? &pendulum->angle : &pendulum->position);
  }
  tilt = mien_radians(sums[MIEN_SWING_ANGLE]);
  chain->bodies[0].position = skew((Vector){ sums[MIEN_SWING_X], sums[MIEN_SWING_Y] }, -tilt);
  return tilt;
}

static void
place_particle(const Strand *chain, guint i, Vector direction)
{
  Vector *position = &chain->bodies[i].position;

  *position = plus(chain->bodies[i - 1].position, direction, chain->particles[i].radius);
  if (fabs(position->x) < CHAIN_SNAP * chain->pendulum->position.high)
    position->x = 0;
}

static void
step_chain(const Strand *chain, const double *values, double seconds)
{
  double tilt = place_chain_root(chain, values);
  Vector gravity = downwards(tilt);
  double twist = remainder(chain->swing->tilt - tilt, MIEN_TAU) / CHAIN_AIR_RESISTANCE;

  for (guint i = 1; i < chain->pendulum->particles.count; i++) {
    const MienParticle *particle = &chain->particles[i];
    Body *body = &chain->bodies[i];
    Vector old = body->position;
    double frames = particle->delay * seconds * CHAIN_FPS;
    Vector reach = skew(plus(old, chain->bodies[i - 1].position, -1), twist);

    reach = plus(reach, body->velocity, frames);
    reach = plus(reach, gravity, particle->acceleration * frames * frames);
    place_particle(chain, i, unit(reach, (Vector){ 0, 0 }));
    if (frames != 0)
      body->velocity =
          plus((Vector){ 0, 0 }, rate(old, body->position, frames), particle->mobility);
  }
  chain->swing->tilt = tilt;
}

static void
rest_chain(const Strand *chain, const double *values)
{
  chain->swing->tilt = place_chain_root(chain, values);
  for (guint i = 1; i < chain->pendulum->particles.count; i++) {
    gboolean floats = chain->particles[i].acceleration < 0;

    place_particle(chain, i, downwards(chain->swing->tilt + (floats ? G_PI : 0)));
    chain->bodies[i].velocity = (Vector){ 0, 0 };
  }
}

static double
chain_output(const Strand *chain, const MienPhysicsLink *output)
{
  const Body *body = &chain->bodies[output->particle];
  Vector link = plus(body->position, body[-1].position, -1);

  if (output->kind != MIEN_SWING_ANGLE)
    return output->kind == MIEN_SWING_X ? link.x : link.y;
  if (output->particle == 1)
    return turn((Vector){ 0, 1 }, link);
  return turn(plus(body[-1].position, body[-2].position, -1), link);
}

/* Each input of a kind draws a value towards its own. */
static double
draw_towards_inputs(const Strand *hair, MienSwingKind kind, const double *values, double value)
{
  for (guint i = 0; i < hair->pendulum->inputs.count; i++) {
    const MienPhysicsLink *input = input_at(hair, i);

    if (input->kind == kind)
      value = mien_lerp(value, input->scale * values[input->parameter], input->weight);
  }
  return value;
}

/* Where that leads, if it is done for ever. */
static double
settle_inputs(const Strand *hair, MienSwingKind kind, const double *values)
{
  double from_zero = draw_towards_inputs(hair, kind, values, 0);
  double kept = draw_towards_inputs(hair, kind, values, 1) - from_zero;

  return fabs(kept) < 1 ? from_zero / (1 - kept) : 0;
}

static double
hair_angle(const Strand *hair)
{
  Vector link = plus(hair->bodies[1].position, hair->bodies[0].position, -1);

  return atan2(link.x, link.y) * (180 / G_PI);
}

/* Returns the root's acceleration. */
static Vector
move_hair_root(const Strand *hair, const double *values, double seconds)
{
  Body *root = &hair->bodies[0];
  Body old = *root;

  root->position.x = draw_towards_inputs(hair, MIEN_SWING_X, values, old.position.x);
  root->position.y = draw_towards_inputs(hair, MIEN_SWING_Y, values, old.position.y);
  hair->swing->tilt = draw_towards_inputs(hair, MIEN_SWING_ANGLE, values, hair->swing->tilt);
  root->velocity = rate(old.position, root->position, seconds);
  return rate(old.velocity, root->velocity, seconds);
}

static void
step_hair(const Strand *hair, const double *values, double seconds)
{
  const Vector down = { 0, 1 };
  double h = MAX(seconds, SHORTEST_HAIR_STEP);
  Vector shove = move_hair_root(hair, values, h);
  Vector root = hair->bodies[0].position;
  Body *tip = &hair->bodies[1];
  Vector along = unit(plus(tip->position, root, -1), down);
  Vector gravity = downwards(mien_radians(hair->swing->tilt));
  double pull = HAIR_GRAVITY * (along.y * gravity.x - along.x * gravity.y);
  Vector acceleration = { (pull - shove.x * along.y) * along.y,
                          (pull - shove.y * along.y) * -along.x };
  Vector velocity =
      plus(tip->velocity, plus(acceleration, tip->velocity, -hair->pendulum->drag), h);
  Vector direction = unit(plus(plus(tip->position, velocity, h), root, -1), down);
  Vector position = plus(root, direction, hair->particles[1].radius);
  double old_angle = hair->swing->angle;

  *tip = (Body){ position, rate(tip->position, position, h) };
  hair->swing->angle = hair_angle(hair);
  hair->swing->speed = (hair->swing->angle - old_angle) / seconds;
}

static void
rest_hair(const Strand *hair, const double *values)
{
  Vector root = { settle_inputs(hair, MIEN_SWING_X, values),
                  settle_inputs(hair, MIEN_SWING_Y, values) };
  double tilt = settle_inputs(hair, MIEN_SWING_ANGLE, values);

  hair->bodies[0] = (Body){ .position = root };
  hair->bodies[1] =
      (Body){ .position = plus(root, downwards(mien_radians(tilt)), hair->particles[1].radius) };
  *hair->swing = (Swing){ tilt, hair_angle(hair), 0 };
}

static double
measure(const Strand *strand, const MienPhysicsLink *output)
{
  if (strand->physics->generation == MIEN_CUBISM_3)
    return chain_output(strand, output);
  return output->kind == MIEN_SWING_ANGLE ? strand->swing->angle : strand->swing->speed;
}

/* Absurd settings can overflow. Such a pendulum starts again, so that it spoils no parameter. */
static void
recover(const Strand *strand)
{
  double sum = strand->swing->tilt + strand->swing->speed;

  for (guint i = 0; i < strand->pendulum->particles.count; i++) {
    const Body *body = &strand->bodies[i];

    sum += body->position.x + body->position.y + body->velocity.x + body->velocity.y;
  }
  if (!isfinite(sum))
    hang_straight(strand);
}

static void
write_output(const MienPhysics *physics, const MienPhysicsLink *output, double value,
             double *values)
{
  const MienRigParameter *parameter = &physics->rig->parameters[output->parameter];

  if (physics->generation == MIEN_CUBISM_3)
    value = mien_clamp(value, parameter->min, parameter->max);
  if (output->weight != 1)
    value = mien_lerp(values[output->parameter], value, output->weight);
  values[output->parameter] = mien_rig_parameter_fit(parameter, value);
}

/* Returns whether every output moved by at most `still` of its parameter's range. */
static gboolean
take_outputs(MienPendulums *pendulums, const Strand *strand, double still)
{
  const MienPhysics *physics = pendulums->physics;
  MienRigRange range = strand->pendulum->outputs;
  gboolean is_still = TRUE;

  recover(strand);
  for (guint i = range.first; i < range.first + range.count; i++) {
    const MienPhysicsLink *link = &g_array_index(physics->outputs, MienPhysicsLink, i);
    const MienRigParameter *parameter = &physics->rig->parameters[link->parameter];
    Output *output = &pendulums->outputs[i];
    double span = parameter->max - parameter->min;

    *output = (Output){ output->latest, link->scale * measure(strand, link) };
    write_output(physics, link, output->latest, pendulums->values);
    if (span > 0 && fabs(output->latest - output->previous) > still * span)
      is_still = FALSE;
  }
  return is_still;
}

static void
take_values(MienPendulums *pendulums, const double *values)
{
  const MienRig *rig = pendulums->physics->rig;

  for (guint i = 0; i < rig->parameter_count; i++)
    pendulums->values[i] = mien_rig_parameter_fit(&rig->parameters[i], values[i]);
}

MienPendulums *
mien_pendulums_new(const MienPhysics *physics)
{
  MienPendulums *pendulums = g_new(MienPendulums, 1);

  *pendulums = (MienPendulums){
    .physics = physics,
    .bodies = g_new0(Body, physics->particles->len),
    .swings = g_new0(Swing, physics->pendulums->len),
    .outputs = g_new0(Output, physics->outputs->len),
    .values = g_new0(double, physics->rig->parameter_count),
  };
  for (guint i = 0; i < physics->pendulums->len; i++) {
    Strand strand = strand_at(pendulums, i);

    hang_straight(&strand);
  }
  return pendulums;
}

void
mien_pendulums_free(MienPendulums *pendulums)
{
  g_free(pendulums->bodies);
  g_free(pendulums->swings);
  g_free(pendulums->outputs);
  g_free(pendulums->values);
  g_free(pendulums);
}

void
mien_pendulums_rest(MienPendulums *pendulums, const double *values)
{
  const MienPhysics *physics = pendulums->physics;

  take_values(pendulums, values);
  for (guint i = 0; i < physics->pendulums->len; i++) {
    Strand strand = strand_at(pendulums, i);

    if (physics->generation == MIEN_CUBISM_3)
      rest_chain(&strand, pendulums->values);
    else
      rest_hair(&strand, pendulums->values);
    take_outputs(pendulums, &strand, 0);
  }
  for (guint i = 0; i < physics->outputs->len; i++)
    pendulums->outputs[i].previous = pendulums->outputs[i].latest;
  pendulums->seconds_still = STILL_SECONDS;
}

void
mien_pendulums_step(MienPendulums *pendulums, const double *values, double seconds)
{
  const MienPhysics *physics = pendulums->physics;
  gboolean is_still = TRUE;

  seconds = mien_clamp(seconds, 0, LONGEST_STEP);
  if (seconds == 0)
    return;
  take_values(pendulums, values);
  for (guint i = 0; i < physics->pendulums->len; i++) {
    Strand strand = strand_at(pendulums, i);

    if (physics->generation == MIEN_CUBISM_3)
      step_chain(&strand, pendulums->values, seconds);
    else
      step_hair(&strand, pendulums->values, seconds);
    is_still &= take_outputs(pendulums, &strand, STILL_SPEED * seconds);
  }
  pendulums->seconds_still = is_still ? pendulums->seconds_still + seconds : 0;
}

void
mien_pendulums_apply(const MienPendulums *pendulums, double along, double *values)
{
  const MienPhysics *physics = pendulums->physics;

  for (guint i = 0; i < physics->outputs->len; i++) {
    const Output *output = &pendulums->outputs[i];

    write_output(physics, &g_array_index(physics->outputs, MienPhysicsLink, i),
                 mien_lerp(output->previous, output->latest, mien_clamp(along, 0, 1)), values);
  }
}

gboolean
mien_pendulums_are_still(const MienPendulums *pendulums)
{
  return pendulums->physics->outputs->len == 0 || pendulums->seconds_still >= STILL_SECONDS;
}
