/* The joints of a GLB. Each is at its bone's head, with +Y along the bone and +Z to its front. */
#include "bodies/lowpoly/glb-parts.h"

static const MienAxes WORLD = { .x.x = 1, .y.y = 1, .z.z = 1 };

static MienAxes
joint_axes(const GArray *bones, int index)
{
  if (index < 0)
    return WORLD;

  MienAxes axes = mien_bone_axes(&g_array_index(bones, MienBone, index));
  return (MienAxes){ mien_glb_turn(axes.origin), mien_glb_turn(axes.x), mien_glb_turn(axes.z),
                     mien_glb_turn(axes.y) };
}

static MienVector
project(const MienAxes *axes, MienVector v)
{
  return (MienVector){ mien_vector_dot(v, axes->x), mien_vector_dot(v, axes->y),
                       mien_vector_dot(v, axes->z) };
}

static MienAxes
seen_from(const MienAxes *viewer, const MienAxes *axes)
{
  return (MienAxes){ project(viewer, mien_vector_subtract(axes->origin, viewer->origin)),
                     project(viewer, axes->x), project(viewer, axes->y), project(viewer, axes->z) };
}

/* Each row is the quaternion times one of its own components. The largest loses least. */
static cJSON *
describe_rotation(const MienAxes *m)
{
  const double rows[4][4] = {
    { 1 + m->x.x - m->y.y - m->z.z, m->x.y + m->y.x, m->z.x + m->x.z, m->y.z - m->z.y },
    { m->x.y + m->y.x, 1 - m->x.x + m->y.y - m->z.z, m->y.z + m->z.y, m->z.x - m->x.z },
    { m->z.x + m->x.z, m->y.z + m->z.y, 1 - m->x.x - m->y.y + m->z.z, m->x.y - m->y.x },
    { m->y.z - m->z.y, m->z.x - m->x.z, m->x.y - m->y.x, 1 + m->x.x + m->y.y + m->z.z },
  };
  double quaternion[4];
  guint best = 0;

  for (guint i = 1; i < 4; i++) {
    if (rows[i][i] > rows[best][best])
      best = i;
  }
  for (guint i = 0; i < 4; i++)
    quaternion[i] = CLAMP(rows[best][i] / (2 * sqrt(rows[best][best])), -1, 1);
  return cJSON_CreateDoubleArray(quaternion, 4);
}

static cJSON *
add_node(cJSON *nodes, const char *name, const GArray *bones, int index)
{
  cJSON *node = mien_glb_append_object(nodes);
  cJSON *children = NULL;

  cJSON_AddStringToObject(node, "name", name);
  for (int i = index + 1; i < (int)bones->len; i++) {
    if (g_array_index(bones, MienBone, i).parent != index)
      continue;
    if (!children)
      children = cJSON_AddArrayToObject(node, "children");
    cJSON_AddItemToArray(children, cJSON_CreateNumber(i));
  }
  return node;
}

void
mien_glb_add_joints(cJSON *nodes, const GArray *bones)
{
  for (int i = 0; i < (int)bones->len; i++) {
    const MienBone *bone = &g_array_index(bones, MienBone, i);
    MienAxes parent = joint_axes(bones, bone->parent);
    MienAxes own = joint_axes(bones, i);
    MienAxes local = seen_from(&parent, &own);
    double translation[] = { local.origin.x, local.origin.y, local.origin.z };
    cJSON *node = add_node(nodes, bone->name, bones, i);

    cJSON_AddItemToObject(node, "translation", cJSON_CreateDoubleArray(translation, 3));
    cJSON_AddItemToObject(node, "rotation", describe_rotation(&local));
  }
  /* The joints of a skin need a common root, and a spec may have several. */
  add_node(nodes, "Armature", bones, -1);
}

static void
add_column(GArray *floats, MienVector v, float last)
{
  float column[] = { (float)v.x, (float)v.y, (float)v.z, last };

  g_array_append_vals(floats, column, 4);
}

GArray *
mien_glb_invert_binds(const GArray *bones)
{
  GArray *floats = g_array_new(FALSE, FALSE, sizeof(float));

  for (int i = 0; i < (int)bones->len; i++) {
    MienAxes joint = joint_axes(bones, i);
    MienAxes inverse = seen_from(&joint, &WORLD);

    add_column(floats, inverse.x, 0);
    add_column(floats, inverse.y, 0);
    add_column(floats, inverse.z, 0);
    add_column(floats, inverse.origin, 1);
  }
  return floats;
}
