#include "bodies/live2d/physics.h"

#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/lenient-json.h"
#include "bodies/live2d/rig-data.h"

typedef enum {
  LINK_X,
  LINK_Y,
  LINK_ANGLE,
  LINK_SPEED, /* of the angle; only an output */
} LinkKind;

/* An input or an output. A reflection is in the sign of its scale. */
typedef struct {
  guint parameter;
  LinkKind kind;
  double scale;
  double weight;  /* 1 for full effect */
  guint particle; /* of an output: within its pendulum, and not the first */
} Link;

typedef struct {
  double radius, mobility, delay, acceleration;
} Particle;

typedef struct {
  double low, middle, high;
} Normalization;

/* In Cubism 2 it has two particles, of which only the second's radius counts. */
typedef struct {
  MienRigRange inputs, outputs, particles; /* the links in the order in which they act */
  Normalization position, angle;           /* Cubism 3 */
  double drag;                             /* Cubism 2, over the mass */
} Pendulum;

struct MienPhysics {
  const MienRig *rig;
  MienGeneration generation;
  double step_length;
  GArray *pendulums, *inputs, *outputs, *particles;
  gboolean *reads; /* for each parameter */
};

/* Reading physics3.json and physics.json. Entries that could not work are left out. */

#define USUAL_FPS 30
#define MIN_FPS 10
#define MAX_FPS 240

static void
add(MienPhysics *physics, GArray *array, gconstpointer element, MienJson json)
{
  guint count = physics->pendulums->len + physics->inputs->len + physics->outputs->len +
                physics->particles->len;

  if (count >= MIEN_MAX_PHYSICS_ITEMS)
    mien_json_take_error(json, g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                           "more than %d pendulums, particles, inputs and outputs",
                                           MIEN_MAX_PHYSICS_ITEMS));
  g_array_append_vals(array, element, 1);
}

static gboolean
read_kind_and_parameter(const MienPhysics *physics, MienJson kind, MienJson id, Link *link)
{
  static const char *const names[] = { "x", "y", "angle", "angle_v" };
  int parameter = mien_rig_find_parameter(physics->rig, mien_lenient_string(id));

  link->parameter = (guint)parameter;
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    link->kind = i;
    if (g_ascii_strcasecmp(mien_lenient_string(kind), names[i]) == 0)
      return mien_json_is_string(id) && parameter >= 0;
  }
  return FALSE;
}

static gboolean
read_link(const MienPhysics *physics, MienJson json, const char *end, Link *link)
{
  MienJson id = mien_lenient_get(mien_lenient_get(json, end), "Id");

  link->scale = mien_lenient_boolean(json, "Reflect") ? -1 : 1;
  link->weight = mien_lenient_number(json, "Weight", 100) / 100;
  return read_kind_and_parameter(physics, mien_lenient_get(json, "Type"), id, link) &&
         link->kind != LINK_SPEED;
}

static Normalization
read_normalization(MienJson setting, const char *key)
{
  MienJson json = mien_lenient_get(mien_lenient_get(setting, "Normalization"), key);
  double min = mien_lenient_number(json, "Minimum", -10);
  double max = mien_lenient_number(json, "Maximum", 10);

  return (Normalization){ MIN(min, max), mien_lenient_number(json, "Default", 0), MAX(min, max) };
}

static void
read_chain(MienPhysics *physics, MienJson setting)
{
  Pendulum pendulum = { .inputs.first = physics->inputs->len,
                        .outputs.first = physics->outputs->len,
                        .particles.first = physics->particles->len,
                        .position = read_normalization(setting, "Position"),
                        .angle = read_normalization(setting, "Angle") };

  MIEN_JSON_FOREACH (json, mien_lenient_first_item(mien_lenient_get(setting, "Vertices"))) {
    Particle particle = {
      .radius = mien_lenient_number(json, "Radius", 0),
      .mobility = mien_lenient_number(json, "Mobility", 1),
      .delay = mien_lenient_number(json, "Delay", 1),
      .acceleration = mien_lenient_number(json, "Acceleration", 1),
    };

    add(physics, physics->particles, &particle, json);
    pendulum.particles.count++;
  }
  if (pendulum.particles.count < 2)
    return;

  MIEN_JSON_FOREACH (json, mien_lenient_first_item(mien_lenient_get(setting, "Input"))) {
    Link input = { 0 };

    if (!read_link(physics, json, "Source", &input))
      continue;
    /* The format negates the inputs that are not reflected. */
    input.scale = -input.scale;
    add(physics, physics->inputs, &input, json);
    pendulum.inputs.count++;
  }
  MIEN_JSON_FOREACH (json, mien_lenient_first_item(mien_lenient_get(setting, "Output"))) {
    double particle = mien_lenient_number(json, "VertexIndex", 0);
    Link output = { 0 };

    if (!read_link(physics, json, "Destination", &output) || particle < 1 ||
        particle >= pendulum.particles.count)
      continue;
    output.particle = (guint)particle;
    /* Live2D's framework gives a scale only to angles, so an X or a Y always writes 0. */
    output.scale *= output.kind == LINK_ANGLE ? mien_lenient_number(json, "Scale", 1) : 0;
    output.weight = MIN(output.weight, 1);
    add(physics, physics->outputs, &output, json);
    pendulum.outputs.count++;
  }
  add(physics, physics->pendulums, &pendulum, setting);
}

/* Cubism 2 applies links from the last to the first. */
static MienRigRange
read_hair_links(MienPhysics *physics, MienJson list, GArray *links, LinkKind first_kind,
                LinkKind last_kind)
{
  guint first = links->len;

  MIEN_JSON_FOREACH (json, mien_lenient_first_item(list)) {
    Link link = {
      .scale = mien_lenient_number(json, "scale", 1),
      .weight = mien_lenient_number(json, "weight", 1),
      .particle = 1,
    };

    if (read_kind_and_parameter(physics, mien_lenient_get(json, "ptype"),
                                mien_lenient_get(json, "id"), &link) &&
        link.kind >= first_kind && link.kind <= last_kind)
      add(physics, links, &link, json);
  }
  for (guint low = first, high = links->len; low + 1 < high; low++, high--) {
    Link link = g_array_index(links, Link, low);

    g_array_index(links, Link, low) = g_array_index(links, Link, high - 1);
    g_array_index(links, Link, high - 1) = link;
  }
  return (MienRigRange){ first, links->len - first };
}

static void
read_hair(MienPhysics *physics, MienJson json)
{
  MienJson setup = mien_lenient_get(json, "setup");
  double mass = mien_lenient_number(setup, "mass", 0);
  Particle root = { 0 };
  Particle tip = { .radius = mien_lenient_number(setup, "length", 0) };
  Pendulum pendulum = { .particles = { physics->particles->len, 2 } };

  if (mass <= 0 || tip.radius <= 0)
    return;
  add(physics, physics->particles, &root, json);
  add(physics, physics->particles, &tip, json);
  pendulum.drag = mien_lenient_number(setup, "regist", 0) / mass;
  pendulum.inputs =
      read_hair_links(physics, mien_lenient_get(json, "src"), physics->inputs, LINK_X, LINK_ANGLE);
  pendulum.outputs = read_hair_links(physics, mien_lenient_get(json, "targets"), physics->outputs,
                                     LINK_ANGLE, LINK_SPEED);
  add(physics, physics->pendulums, &pendulum, json);
}

MienPhysics *
mien_physics_read(GBytes *bytes, const char *source, const MienRig *rig, GError **error)
{
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  g_autoptr(MienPhysics) physics = g_new(MienPhysics, 1);
  MienJson root = mien_json_reader_root(reader);
  MienJson hair = mien_json_get(root, "physics_hair");
  double fps = mien_lenient_number(mien_lenient_get(root, "Meta"), "Fps", 0);

  *physics = (MienPhysics){
    .rig = rig,
    .generation = mien_json_exists(hair) ? MIEN_CUBISM_2 : MIEN_CUBISM_3,
    .step_length = 1 / (fps > 0 ? mien_clamp(fps, MIN_FPS, MAX_FPS) : USUAL_FPS),
    .pendulums = g_array_new(FALSE, FALSE, sizeof(Pendulum)),
    .inputs = g_array_new(FALSE, FALSE, sizeof(Link)),
    .outputs = g_array_new(FALSE, FALSE, sizeof(Link)),
    .particles = g_array_new(FALSE, FALSE, sizeof(Particle)),
    .reads = g_new0(gboolean, rig->parameter_count),
  };
  mien_json_check_format(root, MIEN_FORMAT_PHYSICS);
  if (physics->generation == MIEN_CUBISM_2) {
    MIEN_JSON_FOREACH (json, mien_json_first_item(hair))
      read_hair(physics, json);
  } else {
    MIEN_JSON_FOREACH (json, mien_json_first_item(mien_json_get(root, "PhysicsSettings")))
      read_chain(physics, json);
  }
  for (guint i = 0; i < physics->inputs->len; i++)
    physics->reads[g_array_index(physics->inputs, Link, i).parameter] = TRUE;
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&physics) : NULL;
}

void
mien_physics_free(MienPhysics *physics)
{
  g_array_unref(physics->pendulums);
  g_array_unref(physics->inputs);
  g_array_unref(physics->outputs);
  g_array_unref(physics->particles);
  g_free(physics->reads);
  g_free(physics);
}

double
mien_physics_step_length(const MienPhysics *physics)
{
  return physics->step_length;
}

gboolean
mien_physics_reads(const MienPhysics *physics, guint parameter)
{
  return parameter < physics->rig->parameter_count && physics->reads[parameter];
}

gboolean
mien_physics_moves_something(const MienPhysics *physics)
{
  return physics->outputs->len > 0;
}

/* Simulation: chains of particles in Cubism 3, and single hairs in Cubism 2. Both hang towards
 * +y. */

#define LONGEST_STEP 1.0
#define SHORTEST_HAIR_STEP 0.033
#define HAIR_GRAVITY 9.8
/* A chain's delays are in frames of this rate. */
#define CHAIN_FPS 30
#define CHAIN_AIR_RESISTANCE 5
/* As a fraction of a chain's position range. A particle nearer to x = 0 snaps to it. */
#define CHAIN_SNAP 0.001
/* Outputs are still once each has kept within this share of its range for this long. A swing is
 * also that slow as it reverses, but only briefly. */
#define STILL_SHARE 0.01
#define STILL_SECONDS 0.6
/* Some pendulums have next to no drag, and would keep a resting avatar drawing for minutes. One
 * whose root and tilt have stayed put for this long gets this much more, a second. */
#define CALM_SECONDS 2
#define CALM_DRAG 5
#define CALM_SPEED 0.001

typedef struct {
  double x, y;
} Vector;

typedef struct {
  Vector position, velocity;
} ParticleState;

typedef struct {
  double tilt;         /* of gravity: in radians for a chain, and in degrees for a hair */
  double angle, speed; /* of a hair, in degrees */
  double seconds_calm;
} PendulumState;

typedef struct {
  double previous, latest; /* scaled, but not clamped */
  double anchor;           /* what it showed when it last moved enough to see */
} Output;

struct MienPendulums {
  const MienPhysics *physics;
  ParticleState *bodies;
  PendulumState *states;
  Output *outputs;
  double *values; /* a working copy, so that one pendulum can drive the next */
  double seconds_still;
};

/* One pendulum and its state. */
typedef struct {
  const MienPhysics *physics;
  const Pendulum *pendulum;
  const Particle *particles;
  ParticleState *bodies;
  PendulumState *state;
} PendulumView;

static Vector
add_scaled(Vector a, Vector b, double times)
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
angle_between(Vector from, Vector to)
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

static PendulumView
view_at(const MienPendulums *pendulums, guint index)
{
  const MienPhysics *physics = pendulums->physics;
  const Pendulum *pendulum = &g_array_index(physics->pendulums, Pendulum, index);
  guint first = pendulum->particles.first;

  return (PendulumView){ physics, pendulum, &g_array_index(physics->particles, Particle, first),
                         &pendulums->bodies[first], &pendulums->states[index] };
}

static const Link *
input_at(const PendulumView *view, guint index)
{
  return &g_array_index(view->physics->inputs, Link, view->pendulum->inputs.first + index);
}

static void
hang_straight(const PendulumView *view)
{
  *view->state = (PendulumState){ 0 };
  view->bodies[0] = (ParticleState){ 0 };
  for (guint i = 1; i < view->pendulum->particles.count; i++)
    view->bodies[i] =
        (ParticleState){ .position.y = view->bodies[i - 1].position.y + view->particles[i].radius };
}

static double
normalize(double value, const MienRigParameter *parameter, const Normalization *to)
{
  double half = (parameter->max - parameter->min) / 2;
  double offset = half > 0 ? (value - parameter->min) / half - 1 : 0;

  return mien_lerp(to->middle, offset > 0 ? to->high : to->low, fabs(offset));
}

/* Returns the tilt of gravity. */
static double
place_chain_root(const PendulumView *chain, const double *values)
{
  const Pendulum *pendulum = chain->pendulum;
  double sums[LINK_SPEED] = { 0 };
  double tilt;

  for (guint i = 0; i < pendulum->inputs.count; i++) {
    const Link *input = input_at(chain, i);

    sums[input->kind] +=
        input->scale * input->weight *
        normalize(values[input->parameter], &chain->physics->rig->parameters[input->parameter],
                  input->kind == LINK_ANGLE ? &pendulum->angle : &pendulum->position);
  }
  tilt = mien_radians(sums[LINK_ANGLE]);
  chain->bodies[0].position = skew((Vector){ sums[LINK_X], sums[LINK_Y] }, -tilt);
  return tilt;
}

static void
place_particle(const PendulumView *chain, guint i, Vector direction)
{
  Vector *position = &chain->bodies[i].position;

  *position = add_scaled(chain->bodies[i - 1].position, direction, chain->particles[i].radius);
  if (fabs(position->x) < CHAIN_SNAP * chain->pendulum->position.high)
    position->x = 0;
}

static void
step_chain(const PendulumView *chain, const double *values, double seconds)
{
  double tilt = place_chain_root(chain, values);
  Vector gravity = downwards(tilt);
  double twist = remainder(chain->state->tilt - tilt, MIEN_TAU) / CHAIN_AIR_RESISTANCE;

  for (guint i = 1; i < chain->pendulum->particles.count; i++) {
    const Particle *particle = &chain->particles[i];
    ParticleState *body = &chain->bodies[i];
    Vector old = body->position;
    double frames = particle->delay * seconds * CHAIN_FPS;
    Vector reach = skew(add_scaled(old, chain->bodies[i - 1].position, -1), twist);

    reach = add_scaled(reach, body->velocity, frames);
    reach = add_scaled(reach, gravity, particle->acceleration * frames * frames);
    place_particle(chain, i, unit(reach, (Vector){ 0, 0 }));
    if (frames != 0)
      body->velocity =
          add_scaled((Vector){ 0, 0 }, rate(old, body->position, frames), particle->mobility);
  }
  chain->state->tilt = tilt;
}

static void
rest_chain(const PendulumView *chain, const double *values)
{
  chain->state->tilt = place_chain_root(chain, values);
  for (guint i = 1; i < chain->pendulum->particles.count; i++) {
    gboolean floats = chain->particles[i].acceleration < 0;

    place_particle(chain, i, downwards(chain->state->tilt + (floats ? G_PI : 0)));
    chain->bodies[i].velocity = (Vector){ 0, 0 };
  }
}

/* Each input of a kind blends the value towards its own. */
static double
blend_inputs(const PendulumView *hair, LinkKind kind, const double *values, double value)
{
  for (guint i = 0; i < hair->pendulum->inputs.count; i++) {
    const Link *input = input_at(hair, i);

    if (input->kind == kind)
      value = mien_lerp(value, input->scale * values[input->parameter], input->weight);
  }
  return value;
}

/* The fixed point of blend_inputs(). */
static double
settle_inputs(const PendulumView *hair, LinkKind kind, const double *values)
{
  double from_zero = blend_inputs(hair, kind, values, 0);
  double kept = blend_inputs(hair, kind, values, 1) - from_zero;

  return fabs(kept) < 1 ? from_zero / (1 - kept) : 0;
}

static double
hair_angle(const PendulumView *hair)
{
  Vector link = add_scaled(hair->bodies[1].position, hair->bodies[0].position, -1);

  return atan2(link.x, link.y) * (180 / G_PI);
}

/* Returns the root's acceleration. */
static Vector
move_hair_root(const PendulumView *hair, const double *values, double seconds)
{
  ParticleState *root = &hair->bodies[0];
  ParticleState old = *root;

  root->position.x = blend_inputs(hair, LINK_X, values, old.position.x);
  root->position.y = blend_inputs(hair, LINK_Y, values, old.position.y);
  hair->state->tilt = blend_inputs(hair, LINK_ANGLE, values, hair->state->tilt);
  root->velocity = rate(old.position, root->position, seconds);
  return rate(old.velocity, root->velocity, seconds);
}

static void
step_hair(const PendulumView *hair, const double *values, double seconds)
{
  const Vector down = { 0, 1 };
  double h = MAX(seconds, SHORTEST_HAIR_STEP);
  Vector root_acceleration = move_hair_root(hair, values, h);
  Vector root = hair->bodies[0].position;
  ParticleState *tip = &hair->bodies[1];
  Vector along = unit(add_scaled(tip->position, root, -1), down);
  Vector gravity = downwards(mien_radians(hair->state->tilt));
  double pull = HAIR_GRAVITY * (along.y * gravity.x - along.x * gravity.y);
  Vector acceleration = { (pull - root_acceleration.x * along.y) * along.y,
                          (pull - root_acceleration.y * along.y) * -along.x };
  Vector velocity =
      add_scaled(tip->velocity, add_scaled(acceleration, tip->velocity, -hair->pendulum->drag), h);
  Vector direction = unit(add_scaled(add_scaled(tip->position, velocity, h), root, -1), down);
  Vector position = add_scaled(root, direction, hair->particles[1].radius);
  double old_angle = hair->state->angle;

  *tip = (ParticleState){ position, rate(tip->position, position, h) };
  hair->state->angle = hair_angle(hair);
  hair->state->speed = (hair->state->angle - old_angle) / seconds;
}

static void
rest_hair(const PendulumView *hair, const double *values)
{
  Vector root = { settle_inputs(hair, LINK_X, values), settle_inputs(hair, LINK_Y, values) };
  double tilt = settle_inputs(hair, LINK_ANGLE, values);

  hair->bodies[0] = (ParticleState){ .position = root };
  hair->bodies[1] = (ParticleState){ .position = add_scaled(root, downwards(mien_radians(tilt)),
                                                            hair->particles[1].radius) };
  *hair->state = (PendulumState){ .tilt = tilt, .angle = hair_angle(hair) };
}

static void
step_pendulum(const PendulumView *view, const double *values, double seconds)
{
  Vector root = view->bodies[0].position;
  double tilt = view->state->tilt;

  if (view->physics->generation == MIEN_CUBISM_3)
    step_chain(view, values, seconds);
  else
    step_hair(view, values, seconds);

  Vector speed = rate(root, view->bodies[0].position, seconds);
  if (fabs(speed.x) + fabs(speed.y) + fabs(view->state->tilt - tilt) / seconds > CALM_SPEED)
    view->state->seconds_calm = 0;
  else
    view->state->seconds_calm += seconds;
  if (view->state->seconds_calm < CALM_SECONDS)
    return;
  for (guint i = 1; i < view->pendulum->particles.count; i++)
    view->bodies[i].velocity =
        add_scaled((Vector){ 0, 0 }, view->bodies[i].velocity, exp(-CALM_DRAG * seconds));
}

static double
read_output(const PendulumView *view, const Link *output)
{
  if (view->physics->generation == MIEN_CUBISM_2)
    return output->kind == LINK_ANGLE ? view->state->angle : view->state->speed;

  const ParticleState *body = &view->bodies[output->particle];
  Vector link = add_scaled(body->position, body[-1].position, -1);

  if (output->particle == 1)
    return angle_between((Vector){ 0, 1 }, link);
  return angle_between(add_scaled(body[-1].position, body[-2].position, -1), link);
}

/* Absurd settings can overflow. Such a pendulum starts again, so that it spoils no parameter. */
static void
recover(const PendulumView *view)
{
  double sum = view->state->tilt + view->state->speed;

  for (guint i = 0; i < view->pendulum->particles.count; i++) {
    const ParticleState *body = &view->bodies[i];

    sum += body->position.x + body->position.y + body->velocity.x + body->velocity.y;
  }
  if (!isfinite(sum))
    hang_straight(view);
}

static void
write_output(const MienPhysics *physics, const Link *output, double value, double *values)
{
  const MienRigParameter *parameter = &physics->rig->parameters[output->parameter];

  if (physics->generation == MIEN_CUBISM_3)
    value = mien_clamp(value, parameter->min, parameter->max);
  if (output->weight != 1)
    value = mien_lerp(values[output->parameter], value, output->weight);
  values[output->parameter] = mien_rig_parameter_fit(parameter, value);
}

/* Returns whether any output has moved enough to see. */
static gboolean
take_outputs(MienPendulums *pendulums, const PendulumView *view)
{
  const MienPhysics *physics = pendulums->physics;
  MienRigRange range = view->pendulum->outputs;
  gboolean has_moved = FALSE;

  recover(view);
  for (guint i = range.first; i < range.first + range.count; i++) {
    const Link *link = &g_array_index(physics->outputs, Link, i);
    const MienRigParameter *parameter = &physics->rig->parameters[link->parameter];
    Output *output = &pendulums->outputs[i];

    output->previous = output->latest;
    output->latest = link->scale * read_output(view, link);
    write_output(physics, link, output->latest, pendulums->values);

    double shown = pendulums->values[link->parameter];
    if (fabs(shown - output->anchor) > STILL_SHARE * (parameter->max - parameter->min)) {
      output->anchor = shown;
      has_moved = TRUE;
    }
  }
  return has_moved;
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
    .bodies = g_new0(ParticleState, physics->particles->len),
    .states = g_new0(PendulumState, physics->pendulums->len),
    .outputs = g_new0(Output, physics->outputs->len),
    .values = g_new0(double, physics->rig->parameter_count),
  };
  for (guint i = 0; i < physics->pendulums->len; i++) {
    PendulumView view = view_at(pendulums, i);

    hang_straight(&view);
  }
  return pendulums;
}

void
mien_pendulums_free(MienPendulums *pendulums)
{
  g_free(pendulums->bodies);
  g_free(pendulums->states);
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
    PendulumView view = view_at(pendulums, i);

    if (physics->generation == MIEN_CUBISM_3)
      rest_chain(&view, pendulums->values);
    else
      rest_hair(&view, pendulums->values);
    take_outputs(pendulums, &view);
  }
  for (guint i = 0; i < physics->outputs->len; i++)
    pendulums->outputs[i].previous = pendulums->outputs[i].latest;
  pendulums->seconds_still = STILL_SECONDS;
}

void
mien_pendulums_step(MienPendulums *pendulums, const double *values, double seconds)
{
  const MienPhysics *physics = pendulums->physics;
  gboolean has_moved = FALSE;

  seconds = mien_clamp(seconds, 0, LONGEST_STEP);
  if (seconds == 0)
    return;
  take_values(pendulums, values);
  for (guint i = 0; i < physics->pendulums->len; i++) {
    PendulumView view = view_at(pendulums, i);

    step_pendulum(&view, pendulums->values, seconds);
    has_moved |= take_outputs(pendulums, &view);
  }
  pendulums->seconds_still = has_moved ? 0 : pendulums->seconds_still + seconds;
}

void
mien_pendulums_apply(const MienPendulums *pendulums, double along, double *values)
{
  const MienPhysics *physics = pendulums->physics;

  for (guint i = 0; i < physics->outputs->len; i++) {
    const Output *output = &pendulums->outputs[i];

    write_output(physics, &g_array_index(physics->outputs, Link, i),
                 mien_lerp(output->previous, output->latest, mien_clamp(along, 0, 1)), values);
  }
}

gboolean
mien_pendulums_are_still(const MienPendulums *pendulums)
{
  return pendulums->physics->outputs->len == 0 || pendulums->seconds_still >= STILL_SECONDS;
}
