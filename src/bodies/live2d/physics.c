/* Reads physics3.json and physics.json. What could not work is left out. */
#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/odd-json.h"
#include "bodies/live2d/physics-works.h"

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

static MienRigRange
added_since(GArray *array, guint first)
{
  return (MienRigRange){ first, array->len - first };
}

static gboolean
read_kind_and_parameter(const MienPhysics *physics, MienJson kind, MienJson id,
                        MienPhysicsLink *link)
{
  static const char *const names[] = { "x", "y", "angle", "angle_v" };
  int parameter = mien_rig_find_parameter(physics->rig, mien_odd_json_string(id));

  link->parameter = (guint)parameter;
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    link->kind = i;
    if (g_ascii_strcasecmp(mien_odd_json_string(kind), names[i]) == 0)
      return mien_json_is_string(id) && parameter >= 0;
  }
  return FALSE;
}

static gboolean
read_link(const MienPhysics *physics, MienJson json, const char *end, MienPhysicsLink *link)
{
  MienJson id = mien_odd_json_get(mien_odd_json_get(json, end), "Id");

  link->scale = mien_odd_json_boolean(json, "Reflect") ? -1 : 1;
  link->weight = mien_odd_json_number(json, "Weight", 100) / 100;
  return read_kind_and_parameter(physics, mien_odd_json_get(json, "Type"), id, link) &&
         link->kind != MIEN_SWING_SPEED;
}

static MienRigRange
read_inputs(MienPhysics *physics, MienJson list)
{
  guint first = physics->inputs->len;

  MIEN_JSON_FOREACH (json, mien_odd_json_first_item(list)) {
    MienPhysicsLink input = { 0 };

    if (!read_link(physics, json, "Source", &input))
      continue;
    /* It is the inputs that are not reflected that are negated. */
    input.scale = -input.scale;
    add(physics, physics->inputs, &input, json);
  }
  return added_since(physics->inputs, first);
}

static MienRigRange
read_outputs(MienPhysics *physics, MienJson list, guint particle_count)
{
  guint first = physics->outputs->len;

  MIEN_JSON_FOREACH (json, mien_odd_json_first_item(list)) {
    double particle = mien_odd_json_number(json, "VertexIndex", 0);
    MienPhysicsLink output = { 0 };

    if (!read_link(physics, json, "Destination", &output) || particle < 1 ||
        particle >= particle_count)
      continue;
    output.particle = (guint)particle;
    output.scale *= mien_odd_json_number(json, "Scale", 1);
    output.weight = MIN(output.weight, 1);
    add(physics, physics->outputs, &output, json);
  }
  return added_since(physics->outputs, first);
}

static MienRigRange
read_particles(MienPhysics *physics, MienJson list)
{
  guint first = physics->particles->len;

  MIEN_JSON_FOREACH (json, mien_odd_json_first_item(list)) {
    MienParticle particle = {
      .radius = mien_odd_json_number(json, "Radius", 0),
      .mobility = mien_odd_json_number(json, "Mobility", 1),
      .delay = mien_odd_json_number(json, "Delay", 1),
      .acceleration = mien_odd_json_number(json, "Acceleration", 1),
    };

    add(physics, physics->particles, &particle, json);
  }
  return added_since(physics->particles, first);
}

static MienNormalization
read_normalization(MienJson setting, const char *key)
{
  MienJson json = mien_odd_json_get(mien_odd_json_get(setting, "Normalization"), key);
  double min = mien_odd_json_number(json, "Minimum", -10);
  double max = mien_odd_json_number(json, "Maximum", 10);

  return (MienNormalization){ MIN(min, max), mien_odd_json_number(json, "Default", 0),
                              MAX(min, max) };
}

static void
read_setting(MienPhysics *physics, MienJson json)
{
  MienPendulum pendulum = {
    .particles = read_particles(physics, mien_odd_json_get(json, "Vertices")),
    .position = read_normalization(json, "Position"),
    .angle = read_normalization(json, "Angle"),
  };

  if (pendulum.particles.count < 2)
    return;
  pendulum.inputs = read_inputs(physics, mien_odd_json_get(json, "Input"));
  pendulum.outputs =
      read_outputs(physics, mien_odd_json_get(json, "Output"), pendulum.particles.count);
  add(physics, physics->pendulums, &pendulum, json);
}

static MienRigRange
reverse_since(GArray *links, guint first)
{
  for (guint low = first, high = links->len; low + 1 < high; low++, high--) {
    MienPhysicsLink link = g_array_index(links, MienPhysicsLink, low);

    g_array_index(links, MienPhysicsLink, low) = g_array_index(links, MienPhysicsLink, high - 1);
    g_array_index(links, MienPhysicsLink, high - 1) = link;
  }
  return added_since(links, first);
}

/* Cubism 2's act from the last to the first. */
static MienRigRange
read_hair_links(MienPhysics *physics, MienJson list, GArray *links, MienSwingKind first_kind,
                MienSwingKind last_kind)
{
  guint first = links->len;

  MIEN_JSON_FOREACH (json, mien_odd_json_first_item(list)) {
    MienPhysicsLink link = {
      .scale = mien_odd_json_number(json, "scale", 1),
      .weight = mien_odd_json_number(json, "weight", 1),
      .particle = 1,
    };

    if (read_kind_and_parameter(physics, mien_odd_json_get(json, "ptype"),
                                mien_odd_json_get(json, "id"), &link) &&
        link.kind >= first_kind && link.kind <= last_kind)
      add(physics, links, &link, json);
  }
  return reverse_since(links, first);
}

static void
read_hair(MienPhysics *physics, MienJson json)
{
  MienJson setup = mien_odd_json_get(json, "setup");
  double mass = mien_odd_json_number(setup, "mass", 0);
  MienParticle root = { 0 };
  MienParticle tip = { .radius = mien_odd_json_number(setup, "length", 0) };
  MienPendulum pendulum = { .particles = { physics->particles->len, 2 } };

  if (mass <= 0 || tip.radius <= 0)
    return;
  add(physics, physics->particles, &root, json);
  add(physics, physics->particles, &tip, json);
  pendulum.drag = mien_odd_json_number(setup, "regist", 0) / mass;
  pendulum.inputs = read_hair_links(physics, mien_odd_json_get(json, "src"), physics->inputs,
                                    MIEN_SWING_X, MIEN_SWING_ANGLE);
  pendulum.outputs = read_hair_links(physics, mien_odd_json_get(json, "targets"), physics->outputs,
                                     MIEN_SWING_ANGLE, MIEN_SWING_SPEED);
  add(physics, physics->pendulums, &pendulum, json);
}

MienPhysics *
mien_physics_read(GBytes *bytes, const char *source, const MienRig *rig, GError **error)
{
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  g_autoptr(MienPhysics) physics = g_new(MienPhysics, 1);
  MienJson root = mien_json_reader_root(reader);
  MienJson hair = mien_json_get(root, "physics_hair");
  double fps = mien_odd_json_number(mien_odd_json_get(root, "Meta"), "Fps", 0);

  *physics = (MienPhysics){
    .rig = rig,
    .generation = mien_json_exists(hair) ? MIEN_CUBISM_2 : MIEN_CUBISM_3,
    .step_length = 1 / (fps > 0 ? mien_clamp(fps, MIN_FPS, MAX_FPS) : USUAL_FPS),
    .pendulums = g_array_new(FALSE, FALSE, sizeof(MienPendulum)),
    .inputs = g_array_new(FALSE, FALSE, sizeof(MienPhysicsLink)),
    .outputs = g_array_new(FALSE, FALSE, sizeof(MienPhysicsLink)),
    .particles = g_array_new(FALSE, FALSE, sizeof(MienParticle)),
    .reads = g_new0(gboolean, rig->parameter_count),
  };
  mien_json_check_format(root, MIEN_FORMAT_PHYSICS);
  if (physics->generation == MIEN_CUBISM_2) {
    MIEN_JSON_FOREACH (json, mien_json_first_item(hair))
      read_hair(physics, json);
  } else {
    MIEN_JSON_FOREACH (json, mien_json_first_item(mien_json_get(root, "PhysicsSettings")))
      read_setting(physics, json);
  }
  for (guint i = 0; i < physics->inputs->len; i++)
    physics->reads[g_array_index(physics->inputs, MienPhysicsLink, i).parameter] = TRUE;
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
