#include "scene/mesh.h"

#include <string.h>

#include "scene/texture.h"

MienMeshSet *
mien_mesh_set_new(guint mesh_count, guint layer_count, guint vertex_count)
{
  MienMeshSet *set = g_atomic_rc_box_new(MienMeshSet);

  *set = (MienMeshSet){ g_new0(MienMesh, mesh_count),      mesh_count,
                        g_new0(MienBlending, layer_count), layer_count,
                        g_new0(MienPoint, vertex_count),   vertex_count };
  return set;
}

static void
set_clear(gpointer data)
{
  MienMeshSet *set = data;

  for (guint i = 0; i < set->mesh_count; i++) {
    g_free(set->meshes[i].indices);
    g_free(set->meshes[i].blending.masks);
  }
  for (guint i = 0; i < set->layer_count; i++)
    g_free(set->layers[i].masks);
  g_free(set->meshes);
  g_free(set->layers);
  g_free(set->uvs);
}

void
mien_mesh_set_unref(MienMeshSet *set)
{
  g_atomic_rc_box_release_full(set, set_clear);
}

static double
area_of(const MienMesh *mesh, const MienPoint *points)
{
  const MienPoint *at = points + mesh->first_vertex;
  double area = 0;

  for (guint i = 0; i + 2 < mesh->index_count; i += 3) {
    MienPoint a = at[mesh->indices[i]];
    MienPoint b = at[mesh->indices[i + 1]];
    MienPoint c = at[mesh->indices[i + 2]];

    area += fabs((double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x)) / 2;
  }
  return area;
}

double
mien_mesh_frame_texture_area(const MienMeshFrame *frame, guint mesh)
{
  const MienMesh *own = &frame->set->meshes[mesh];
  double share = area_of(own, frame->set->uvs);

  return share > 0 ? area_of(own, frame->vertices) / share : 0;
}

typedef struct {
  guint8 *next;
  gboolean differs;
} Writer;

/* Nothing that is kept has padding, so its bytes can be compared. */
static void
overwrite(Writer *writer, gpointer old, gconstpointer fresh, gsize size)
{
  if (size > 0 && (writer->differs || memcmp(old, fresh, size) != 0)) {
    memcpy(old, fresh, size);
    writer->differs = TRUE;
  }
}

static gconstpointer
keep(Writer *writer, gconstpointer fresh, gsize size)
{
  guint8 *place = writer->next;

  overwrite(writer, place, fresh, size);
  writer->next += size;
  return place;
}

static gboolean
has_textures(const MienMeshFrame *kept, const GPtrArray *textures)
{
  guint count = textures ? textures->len : 0;

  return kept->textures && kept->textures->len == count &&
         (count == 0 ||
          memcmp(kept->textures->pdata, textures->pdata, count * sizeof(gpointer)) == 0);
}

static void
release_texture(gpointer texture)
{
  if (texture)
    mien_texture_unref(texture);
}

static void
hold(MienMeshCopy *copy, const MienMeshFrame *frame)
{
  mien_mesh_copy_clear(copy);
  copy->frame.set = g_atomic_rc_box_acquire(frame->set);
  copy->frame.textures = g_ptr_array_new_with_free_func(release_texture);
  for (guint i = 0; frame->textures && i < frame->textures->len; i++) {
    MienTexture *texture = frame->textures->pdata[i];

    g_ptr_array_add(copy->frame.textures, texture ? mien_texture_ref(texture) : NULL);
  }
}

/* There is room for every mesh and layer to show, so one that appears allocates nothing. */
static void
make_room(MienMeshCopy *copy, const MienMeshSet *set, guint step_count)
{
  gsize steps = MAX(step_count, set->mesh_count + 2 * (gsize)set->layer_count) + 1;
  gsize size = set->vertex_count * sizeof(MienPoint) + steps * sizeof(MienMeshStep) +
               ((gsize)set->mesh_count + set->layer_count) * sizeof(MienTint);

  if (size > copy->room) {
    copy->memory = g_realloc(copy->memory, size);
    copy->room = size;
  }
}

gboolean
mien_mesh_copy_update(MienMeshCopy *copy, const MienMeshFrame *frame, const MienMatrix *matrix,
                      MienBox clip)
{
  const MienMeshSet *set = frame->set;
  MienMeshFrame *kept = &copy->frame;
  gboolean is_other = kept->set != set || !has_textures(kept, frame->textures);

  if (is_other)
    hold(copy, frame);
  make_room(copy, set, frame->step_count);

  Writer writer = { copy->memory, is_other || kept->step_count != frame->step_count };
  overwrite(&writer, &copy->matrix, matrix, sizeof *matrix);
  overwrite(&writer, &copy->clip, &clip, sizeof clip);
  kept->vertices = keep(&writer, frame->vertices, set->vertex_count * sizeof(MienPoint));
  kept->mesh_tints = keep(&writer, frame->mesh_tints, set->mesh_count * sizeof(MienTint));
  kept->layer_tints = keep(&writer, frame->layer_tints, set->layer_count * sizeof(MienTint));
  kept->steps = keep(&writer, frame->steps, frame->step_count * sizeof(MienMeshStep));
  kept->step_count = frame->step_count;
  return writer.differs;
}

void
mien_mesh_copy_clear(MienMeshCopy *copy)
{
  g_clear_pointer(&copy->frame.set, mien_mesh_set_unref);
  g_clear_pointer(&copy->frame.textures, g_ptr_array_unref);
  g_free(copy->memory);
  *copy = (MienMeshCopy){ 0 };
}
