/* The JSON of a GLB, and the container round it. */
#include "bodies/lowpoly/glb.h"

#include <string.h>

#include "bodies/lowpoly/glb-parts.h"

#define WORD sizeof(guint32)
#define FILE_MAGIC 0x46546c67
#define JSON_MAGIC 0x4e4f534a
#define BINARY_MAGIC 0x004e4942

enum {
  UNSIGNED_BYTE = 5121,
  UNSIGNED_INT = 5125,
  FLOAT = 5126
};
enum {
  ARRAY_BUFFER = 34962,
  ELEMENT_ARRAY_BUFFER = 34963
};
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
  { "POSITION", "VEC3", FLOAT, offsetof(MienGlbVertex, position) },
  { "NORMAL", "VEC3", FLOAT, offsetof(MienGlbVertex, normal) },
  { "TEXCOORD_0", "VEC2", FLOAT, offsetof(MienGlbVertex, uv) },
  { "WEIGHTS_0", "VEC4", FLOAT, offsetof(MienGlbVertex, weights) },
  { "JOINTS_0", "VEC4", UNSIGNED_BYTE, offsetof(MienGlbVertex, joints) },
  { "TANGENT", "VEC4", FLOAT, offsetof(MienGlbVertex, tangent) },
};

/* Adds a list of one object, and returns that. */
static cJSON *
add_only(cJSON *parent, const char *key)
{
  return mien_glb_append_object(cJSON_AddArrayToObject(parent, key));
}

/* `user` gets its index, under a key. */
static cJSON *
add_accessor(cJSON *accessors, cJSON *user, const char *key, int view, const char *type,
             int component, guint count)
{
  cJSON_AddNumberToObject(user, key, cJSON_GetArraySize(accessors));

  cJSON *accessor = mien_glb_append_object(accessors);
  cJSON_AddNumberToObject(accessor, "bufferView", view);
  cJSON_AddStringToObject(accessor, "type", type);
  cJSON_AddNumberToObject(accessor, "componentType", component);
  cJSON_AddNumberToObject(accessor, "count", count);
  return accessor;
}

static void
add_mesh(cJSON *top, cJSON *accessors, const MienGlbMesh *mesh)
{
  cJSON *primitive = add_only(add_only(top, "meshes"), "primitives");
  cJSON *attributes = cJSON_AddObjectToObject(primitive, "attributes");

  for (gsize i = 0; i < G_N_ELEMENTS(ATTRIBUTES) && ATTRIBUTES[i].offset < mesh->stride; i++) {
    cJSON *accessor =
        add_accessor(accessors, attributes, ATTRIBUTES[i].name, VERTEX_VIEW, ATTRIBUTES[i].type,
                     ATTRIBUTES[i].component, mesh->vertices->len / mesh->stride);

    cJSON_AddNumberToObject(accessor, "byteOffset", ATTRIBUTES[i].offset);
    if (ATTRIBUTES[i].offset == offsetof(MienGlbVertex, position)) {
      cJSON_AddItemToObject(accessor, "min", cJSON_CreateFloatArray(mesh->low, 3));
      cJSON_AddItemToObject(accessor, "max", cJSON_CreateFloatArray(mesh->high, 3));
    }
  }
  add_accessor(accessors, primitive, "indices", INDEX_VIEW, "SCALAR", UNSIGNED_INT,
               mesh->indices->len);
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
name_mesh(const MienSculpture *sculpture)
{
  const char *name = sculpture->name ? sculpture->name : "Character";

  for (guint i = 0; i < sculpture->bones->len; i++) {
    if (strcmp(g_array_index(sculpture->bones, MienBone, i).name, name) == 0)
      return g_strconcat(name, " mesh", NULL);
  }
  return g_strdup(name);
}

static void
add_scene(cJSON *top, const MienSculpture *sculpture)
{
  cJSON *nodes = cJSON_AddArrayToObject(top, "nodes");
  int roots[] = { (int)sculpture->bones->len, (int)sculpture->bones->len + 1 };
  g_autofree char *name = name_mesh(sculpture);

  mien_glb_add_joints(nodes, sculpture->bones);

  cJSON *node = mien_glb_append_object(nodes);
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
    cJSON *view = mien_glb_append_object(list);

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
describe(const MienSculpture *sculpture, const MienGlbMesh *mesh, const View *views)
{
  cJSON *top = cJSON_CreateObject();
  cJSON *asset = cJSON_AddObjectToObject(top, "asset");
  cJSON *accessors = cJSON_AddArrayToObject(top, "accessors");

  cJSON_AddStringToObject(asset, "version", "2.0");
  cJSON_AddStringToObject(asset, "generator", "Mien");
  add_scene(top, sculpture);
  add_mesh(top, accessors, mesh);
  add_skin(top, accessors, sculpture->bones->len);
  add_buffer(top, views, mesh->stride);

  char *printed = cJSON_PrintUnformatted(top);
  GString *text = g_string_new(printed);
  cJSON_free(printed);
  cJSON_Delete(top);
  while (text->len % WORD != 0)
    g_string_append_c(text, ' ');
  return text;
}

static void
write_word(MienOutput *output, gsize value)
{
  guint32 word = GUINT32_TO_LE((guint32)value);

  mien_output_write(output, &word, WORD);
}

/* All is words, but for a vertex's joints. */
static void
make_little_endian(const View *views, guint stride)
{
  for (guint i = 0; i < VIEW_COUNT && G_BYTE_ORDER != G_LITTLE_ENDIAN; i++) {
    guint32 *words = views[i].data;

    for (gsize j = 0; j < views[i].size / WORD; j++) {
      if (i != VERTEX_VIEW || j * WORD % stride != offsetof(MienGlbVertex, joints))
        words[j] = GUINT32_SWAP_LE_BE(words[j]);
    }
  }
}

static void
write_container(MienOutput *output, const GString *json, const View *views)
{
  gsize binary_size = views[VERTEX_VIEW].size + views[INDEX_VIEW].size + views[BIND_VIEW].size;

  write_word(output, FILE_MAGIC);
  write_word(output, 2);
  write_word(output, 7 * WORD + json->len + binary_size);
  write_word(output, json->len);
  write_word(output, JSON_MAGIC);
  mien_output_write(output, json->str, json->len);
  write_word(output, binary_size);
  write_word(output, BINARY_MAGIC);
  for (guint i = 0; i < VIEW_COUNT; i++)
    mien_output_write(output, views[i].data, views[i].size);
}

void
mien_glb_write(const MienSculpture *sculpture, gboolean with_lids, MienOutput *output)
{
  g_autoptr(GArray) binds = mien_glb_invert_binds(sculpture->bones);
  MienGlbMesh mesh;

  mien_glb_mesh_init(&mesh, sculpture, with_lids);

  const View views[VIEW_COUNT] = { { mesh.vertices->data, mesh.vertices->len },
                                   { mesh.indices->data, mesh.indices->len * WORD },
                                   { binds->data, binds->len * WORD } };
  g_autoptr(GString) json = describe(sculpture, &mesh, views);
  make_little_endian(views, mesh.stride);
  write_container(output, json, views);
  mien_glb_mesh_clear(&mesh);
}
