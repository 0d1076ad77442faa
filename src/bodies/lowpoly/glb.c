#include "bodies/lowpoly/glb.h"

#include <cJSON.h>
#include <string.h>

#include "bodies/lowpoly/math3d.h"

/* The layout in the file. Without tangents, the last field is left out. */
typedef struct {
  float position[3], normal[3], uv[2], weights[MIEN_MOST_INFLUENCES];
  guint8 joints[MIEN_MOST_INFLUENCES];
  float tangent[4];
} Vertex;

typedef struct {
  GByteArray *vertices;
  guint stride;
  GArray *indices; /* of guint32 */
  MienBounds bounds;
} Buffers;

/* A spec has +Z up and faces +Y; glTF has +Y up and faces +Z. This is a rotation, not a mirror. */
static MienVector
to_gltf_axes(MienVector v)
{
  return (MienVector){ -v.x, v.z, v.y };
}

static cJSON *
append_object(cJSON *array)
{
  cJSON *object = cJSON_CreateObject();

  cJSON_AddItemToArray(array, object);
  return object;
}

/* Vertices. Flat shading needs separate ones on each side of a crease. */

/* A triangle can share corners only with the one before it. */
#define RECENT_VERTICES 3

typedef struct {
  MienVector corners[3], normal, tangent;
  float handedness;
} Facet;

static void
store(float *floats, MienVector v)
{
  floats[0] = (float)v.x;
  floats[1] = (float)v.y;
  floats[2] = (float)v.z;
}

static MienVector
any_perpendicular(MienVector unit)
{
  MienVector axis = fabs(unit.x) < 0.5 ? (MienVector){ 1, 0, 0 } : (MienVector){ 0, 1, 0 };

  return mien_vector_unit(mien_vector_reject(axis, unit));
}

/* The tangent points along u. The bitangent points up the texture, which is against v. */
static void
find_tangent(Facet *facet, MienVector a, MienVector b, const MienTriangle *triangle)
{
  double au = triangle->uvs[1][0] - triangle->uvs[0][0];
  double av = triangle->uvs[1][1] - triangle->uvs[0][1];
  double bu = triangle->uvs[2][0] - triangle->uvs[0][0];
  double bv = triangle->uvs[2][1] - triangle->uvs[0][1];
  double sign = au * bv - bu * av < 0 ? -1 : 1;
  MienVector along_u =
      mien_vector_subtract(mien_vector_scale(a, sign * bv), mien_vector_scale(b, sign * av));

  facet->tangent = mien_vector_unit(mien_vector_reject(along_u, facet->normal));
  if (mien_vector_length(facet->tangent) == 0)
    facet->tangent = any_perpendicular(facet->normal);
  facet->handedness = (float)-sign;
}

static const MienSkinVertex *
skin_of(const MienSkinnedMesh *mesh, const MienTriangle *triangle, guint corner)
{
  return &g_array_index(mesh->vertices, MienSkinVertex, triangle->vertices[corner]);
}

static Facet
measure_facet(const MienSkinnedMesh *mesh, const MienTriangle *triangle)
{
  Facet facet = { 0 };

  for (guint i = 0; i < 3; i++)
    facet.corners[i] = to_gltf_axes(skin_of(mesh, triangle, i)->position);

  MienVector a = mien_vector_subtract(facet.corners[1], facet.corners[0]);
  MienVector b = mien_vector_subtract(facet.corners[2], facet.corners[0]);
  facet.normal = mien_vector_unit(mien_vector_cross(a, b));
  /* glTF wants a unit normal even where three corners lie in a line. */
  if (mien_vector_length(facet.normal) == 0)
    facet.normal = any_perpendicular(mien_vector_unit(a));
  if (mesh->wants_tangents)
    find_tangent(&facet, a, b, triangle);
  return facet;
}

static guint32
find_or_add_vertex(Buffers *buffers, const Vertex *vertex)
{
  guint count = buffers->vertices->len / buffers->stride;

  for (guint i = count - MIN(count, RECENT_VERTICES); i < count; i++) {
    if (memcmp(buffers->vertices->data + (gsize)i * buffers->stride, vertex, buffers->stride) == 0)
      return i;
  }
  g_byte_array_append(buffers->vertices, (const guint8 *)vertex, buffers->stride);
  return count;
}

/* Rounds off floating-point noise, so that the two halves of a flat quad share vertices. */
static MienVector
snap(MienVector unit)
{
  MienVector fine = mien_vector_scale(unit, 1e7);

  return mien_vector_scale(
      (MienVector){ (double)lrint(fine.x), (double)lrint(fine.y), (double)lrint(fine.z) }, 1e-7);
}

static void
add_triangle(Buffers *buffers, const MienSkinnedMesh *mesh, const MienTriangle *triangle)
{
  Facet facet = measure_facet(mesh, triangle);
  Vertex vertex = { .tangent[3] = facet.handedness };
  guint32 indices[3];

  store(vertex.normal, snap(facet.normal));
  store(vertex.tangent, snap(facet.tangent));
  for (guint i = 0; i < 3; i++) {
    const MienSkinVertex *skin = skin_of(mesh, triangle, i);

    store(vertex.position, facet.corners[i]);
    mien_bounds_add(&buffers->bounds, facet.corners[i]);
    memcpy(vertex.uv, triangle->uvs[i], sizeof vertex.uv);
    memcpy(vertex.weights, skin->weights, sizeof vertex.weights);
    memcpy(vertex.joints, skin->bones, sizeof vertex.joints);
    indices[i] = find_or_add_vertex(buffers, &vertex);
  }
  g_array_append_vals(buffers->indices, indices, 3);
}

/* Joints. Each is at its bone's head, with +Y along the bone and +Z to its front. */

static MienAxes
joint_axes(const GArray *bones, int index)
{
  if (index < 0)
    return MIEN_AXES_IDENTITY;

  MienAxes axes = mien_bone_axes(&g_array_index(bones, MienBone, index));
  return (MienAxes){ to_gltf_axes(axes.origin), to_gltf_axes(axes.x), to_gltf_axes(axes.z),
                     to_gltf_axes(axes.y) };
}

static MienVector
project(const MienAxes *axes, MienVector v)
{
  return (MienVector){ mien_vector_dot(v, axes->x), mien_vector_dot(v, axes->y),
                       mien_vector_dot(v, axes->z) };
}

static MienAxes
relative_to(const MienAxes *parent, const MienAxes *axes)
{
  return (MienAxes){ project(parent, mien_vector_subtract(axes->origin, parent->origin)),
                     project(parent, axes->x), project(parent, axes->y), project(parent, axes->z) };
}

/* Each row is the quaternion times one of its components. The largest is the most precise. */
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
  cJSON *node = append_object(nodes);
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

/* Adds a node for each bone, at the same index, and then their root. */
static void
add_joints(cJSON *nodes, const GArray *bones)
{
  for (int i = 0; i < (int)bones->len; i++) {
    const MienBone *bone = &g_array_index(bones, MienBone, i);
    MienAxes parent = joint_axes(bones, bone->parent);
    MienAxes own = joint_axes(bones, i);
    MienAxes local = relative_to(&parent, &own);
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

/* Sixteen floats for each bone. */
static GArray *
inverse_bind_matrices(const GArray *bones)
{
  GArray *floats = g_array_new(FALSE, FALSE, sizeof(float));

  for (int i = 0; i < (int)bones->len; i++) {
    MienAxes joint = joint_axes(bones, i);
    MienAxes inverse = relative_to(&joint, &MIEN_AXES_IDENTITY);

    add_column(floats, inverse.x, 0);
    add_column(floats, inverse.y, 0);
    add_column(floats, inverse.z, 0);
    add_column(floats, inverse.origin, 1);
  }
  return floats;
}

/* The JSON and the container. */

#define WORD sizeof(guint32)
#define FILE_MAGIC 0x46546c67
#define JSON_MAGIC 0x4e4f534a
#define BINARY_MAGIC 0x004e4942

/* glTF's component types and buffer targets. */
#define UNSIGNED_BYTE 5121
#define UNSIGNED_INT 5125
#define FLOAT 5126
#define ARRAY_BUFFER 34962
#define ELEMENT_ARRAY_BUFFER 34963

enum {
  VERTEX_VIEW,
  INDEX_VIEW,
  BIND_VIEW,
  VIEW_COUNT
};

typedef struct {
  void *data;
  gsize size;
} View;

static const struct {
  const char *name, *type;
  int component;
  guint offset;
} ATTRIBUTES[] = {
  { "POSITION", "VEC3", FLOAT, offsetof(Vertex, position) },
  { "NORMAL", "VEC3", FLOAT, offsetof(Vertex, normal) },
  { "TEXCOORD_0", "VEC2", FLOAT, offsetof(Vertex, uv) },
  { "WEIGHTS_0", "VEC4", FLOAT, offsetof(Vertex, weights) },
  { "JOINTS_0", "VEC4", UNSIGNED_BYTE, offsetof(Vertex, joints) },
  { "TANGENT", "VEC4", FLOAT, offsetof(Vertex, tangent) },
};

/* Adds a list of one object, and returns that. */
static cJSON *
add_only(cJSON *parent, const char *key)
{
  return append_object(cJSON_AddArrayToObject(parent, key));
}

/* Also stores the accessor's index in `user`, under `key`. */
static cJSON *
add_accessor(cJSON *accessors, cJSON *user, const char *key, int view, const char *type,
             int component, guint count)
{
  cJSON_AddNumberToObject(user, key, cJSON_GetArraySize(accessors));

  cJSON *accessor = append_object(accessors);
  cJSON_AddNumberToObject(accessor, "bufferView", view);
  cJSON_AddStringToObject(accessor, "type", type);
  cJSON_AddNumberToObject(accessor, "componentType", component);
  cJSON_AddNumberToObject(accessor, "count", count);
  return accessor;
}

static void
add_mesh(cJSON *top, cJSON *accessors, const Buffers *buffers)
{
  cJSON *primitive = add_only(add_only(top, "meshes"), "primitives");
  cJSON *attributes = cJSON_AddObjectToObject(primitive, "attributes");

  for (gsize i = 0; i < G_N_ELEMENTS(ATTRIBUTES) && ATTRIBUTES[i].offset < buffers->stride; i++) {
    cJSON *accessor =
        add_accessor(accessors, attributes, ATTRIBUTES[i].name, VERTEX_VIEW, ATTRIBUTES[i].type,
                     ATTRIBUTES[i].component, buffers->vertices->len / buffers->stride);

    cJSON_AddNumberToObject(accessor, "byteOffset", ATTRIBUTES[i].offset);
    if (ATTRIBUTES[i].offset == offsetof(Vertex, position)) {
      float low[3];
      float high[3];

      store(low, buffers->bounds.low);
      store(high, buffers->bounds.high);
      cJSON_AddItemToObject(accessor, "min", cJSON_CreateFloatArray(low, 3));
      cJSON_AddItemToObject(accessor, "max", cJSON_CreateFloatArray(high, 3));
    }
  }
  add_accessor(accessors, primitive, "indices", INDEX_VIEW, "SCALAR", UNSIGNED_INT,
               buffers->indices->len);
}

static void
add_skin(cJSON *top, cJSON *accessors, guint bone_count)
{
  cJSON *skin = add_only(top, "skins");
  cJSON *joints = cJSON_AddArrayToObject(skin, "joints");

  for (guint i = 0; i < bone_count; i++)
    cJSON_AddItemToArray(joints, cJSON_CreateNumber(i));
  add_accessor(accessors, skin, "inverseBindMatrices", BIND_VIEW, "MAT4", FLOAT, bone_count);
}

/* Importers find joints by name, so the mesh must not have a bone's. */
static char *
name_mesh(const MienSkinnedMesh *mesh)
{
  const char *name = mesh->name ? mesh->name : "Character";

  for (guint i = 0; i < mesh->bones->len; i++) {
    if (strcmp(g_array_index(mesh->bones, MienBone, i).name, name) == 0)
      return g_strconcat(name, " mesh", NULL);
  }
  return g_strdup(name);
}

static void
add_scene(cJSON *top, const MienSkinnedMesh *mesh)
{
  cJSON *nodes = cJSON_AddArrayToObject(top, "nodes");
  int roots[] = { (int)mesh->bones->len, (int)mesh->bones->len + 1 };
  g_autofree char *name = name_mesh(mesh);

  add_joints(nodes, mesh->bones);

  cJSON *node = append_object(nodes);
  cJSON_AddStringToObject(node, "name", name);
  cJSON_AddNumberToObject(node, "mesh", 0);
  cJSON_AddNumberToObject(node, "skin", 0);
  cJSON_AddItemToObject(add_only(top, "scenes"), "nodes", cJSON_CreateIntArray(roots, 2));
  cJSON_AddNumberToObject(top, "scene", 0);
}

static void
add_buffer(cJSON *top, const View *views, guint stride)
{
  cJSON *list = cJSON_AddArrayToObject(top, "bufferViews");
  gsize offset = 0;

  for (guint i = 0; i < VIEW_COUNT; i++) {
    cJSON *view = append_object(list);

    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)offset);
    cJSON_AddNumberToObject(view, "byteLength", (double)views[i].size);
    if (i == VERTEX_VIEW)
      cJSON_AddNumberToObject(view, "byteStride", stride);
    if (i != BIND_VIEW)
      cJSON_AddNumberToObject(view, "target",
                              i == VERTEX_VIEW ? ARRAY_BUFFER : ELEMENT_ARRAY_BUFFER);
    offset += views[i].size;
  }
  cJSON_AddNumberToObject(add_only(top, "buffers"), "byteLength", (double)offset);
}

static GString *
describe(const MienSkinnedMesh *mesh, const Buffers *buffers, const View *views)
{
  cJSON *top = cJSON_CreateObject();
  cJSON *asset = cJSON_AddObjectToObject(top, "asset");
  cJSON *accessors = cJSON_AddArrayToObject(top, "accessors");

  cJSON_AddStringToObject(asset, "version", "2.0");
  cJSON_AddStringToObject(asset, "generator", "Mien");
  add_scene(top, mesh);
  add_mesh(top, accessors, buffers);
  add_skin(top, accessors, mesh->bones->len);
  add_buffer(top, views, buffers->stride);

  char *printed = cJSON_PrintUnformatted(top);
  GString *text = g_string_new(printed);
  cJSON_free(printed);
  cJSON_Delete(top);
  while (text->len % WORD != 0)
    g_string_append_c(text, ' ');
  return text;
}

/* Everything is 32-bit words, except a vertex's joint indices. */
static void
make_little_endian(const View *views, guint stride)
{
  for (guint i = 0; i < VIEW_COUNT && G_BYTE_ORDER != G_LITTLE_ENDIAN; i++) {
    guint32 *words = views[i].data;

    for (gsize j = 0; j < views[i].size / WORD; j++) {
      if (i != VERTEX_VIEW || j * WORD % stride != offsetof(Vertex, joints))
        words[j] = GUINT32_SWAP_LE_BE(words[j]);
    }
  }
}

static void
write_container(MienOutput *output, const GString *json, const View *views)
{
  guint32 binary_size =
      (guint32)(views[VERTEX_VIEW].size + views[INDEX_VIEW].size + views[BIND_VIEW].size);
  guint32 file_size = (guint32)(7 * WORD + json->len + binary_size);
  guint32 file_header[] = { GUINT32_TO_LE(FILE_MAGIC), GUINT32_TO_LE(2), GUINT32_TO_LE(file_size) };
  guint32 json_header[] = { GUINT32_TO_LE((guint32)json->len), GUINT32_TO_LE(JSON_MAGIC) };
  guint32 binary_header[] = { GUINT32_TO_LE(binary_size), GUINT32_TO_LE(BINARY_MAGIC) };

  mien_output_write(output, file_header, sizeof file_header);
  mien_output_write(output, json_header, sizeof json_header);
  mien_output_write(output, json->str, json->len);
  mien_output_write(output, binary_header, sizeof binary_header);
  for (guint i = 0; i < VIEW_COUNT; i++)
    mien_output_write(output, views[i].data, views[i].size);
}

void
mien_glb_write(const MienSkinnedMesh *mesh, gboolean with_lids, MienOutput *output)
{
  g_autoptr(GArray) binds = inverse_bind_matrices(mesh->bones);
  g_autoptr(GByteArray) vertices = g_byte_array_new();
  g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint32));
  guint stride = mesh->wants_tangents ? sizeof(Vertex) : offsetof(Vertex, tangent);
  Buffers buffers = { vertices, stride, indices, MIEN_BOUNDS_EMPTY };

  for (guint i = 0; i < mesh->tubes->len; i++) {
    const MienTube *tube = &g_array_index(mesh->tubes, MienTube, i);
    for (guint j = 0; j < tube->triangle_count + (with_lids ? tube->lid_count : 0); j++)
      add_triangle(&buffers, mesh,
                   &g_array_index(mesh->triangles, MienTriangle, tube->first_triangle + j));
  }

  const View views[VIEW_COUNT] = { { buffers.vertices->data, buffers.vertices->len },
                                   { buffers.indices->data, buffers.indices->len * WORD },
                                   { binds->data, binds->len * WORD } };
  g_autoptr(GString) json = describe(mesh, &buffers, views);
  make_little_endian(views, buffers.stride);
  write_container(output, json, views);
}
