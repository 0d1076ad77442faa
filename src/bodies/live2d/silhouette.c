#include "bodies/live2d/silhouette.h"

#include "raster/mesh-sink.h"

#define FAINTEST 0.1F
#define LEAST_ALPHA 96
#define CELLS_FOR_A_MESH 24
/* Of all the paint. */
#define LARGEST_STRAY 0.08

MienBox
mien_mesh_frame_bounds(const MienMeshFrame *frame, guint mesh)
{
  const MienMesh *own = &frame->set->meshes[mesh];
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; frame->mesh_tints[mesh].is_active && i < own->vertex_count; i++) {
    MienPoint point = frame->vertices[own->first_vertex + i];

    if (isfinite(point.x) && isfinite(point.y))
      mien_box_add(&box, point, 0);
  }
  return box;
}

gboolean
mien_mesh_frame_shows(const MienMeshFrame *frame, guint mesh)
{
  return frame->mesh_tints[mesh].is_active && frame->mesh_tints[mesh].opacity > FAINTEST &&
         frame->set->meshes[mesh].index_count > 0;
}

static void
paint(MienSilhouette *silhouette, const MienMeshFrame *frame)
{
  double scale = 1 / silhouette->cell;
  MienMeshView view = {
    frame,
    { scale, 0, 0, scale, -scale * silhouette->origin.x, -scale * silhouette->origin.y },
    { { 0, silhouette->width }, { 0, silhouette->height } },
    .samples = 1,
  };
  g_autofree guint32 *words = mien_mesh_sink_render(&view, view.clip).words;

  for (int i = 0; words && i < silhouette->width * silhouette->height; i++)
    silhouette->is_painted[i] = words[i] >> 24 >= LEAST_ALPHA;
}

MienSilhouette *
mien_silhouette_new(const MienMeshFrame *frame, MienBox region, int cells)
{
  MienSilhouette *silhouette = g_new0(MienSilhouette, 1);

  silhouette->cell = 1;
  if (mien_box_is_empty(region) || !isfinite(mien_box_side(region)))
    return silhouette;
  silhouette->origin = mien_box_corner(region, 0);
  silhouette->cell = mien_box_side(region) / cells;
  silhouette->width = (int)mien_clamp(ceil(mien_box_width(region) / silhouette->cell), 1, cells);
  silhouette->height = (int)mien_clamp(ceil(mien_box_height(region) / silhouette->cell), 1, cells);
  silhouette->is_painted = g_malloc0_n((gsize)silhouette->width, (gsize)silhouette->height);
  paint(silhouette, frame);
  return silhouette;
}

MienSilhouette *
mien_silhouette_new_for_mesh(const MienMeshFrame *frame, guint mesh)
{
  MienMeshFrame alone = *frame;

  alone.steps = &(MienMeshStep){ MIEN_MESH_STEP_DRAW, mesh };
  alone.step_count = 1;
  return mien_silhouette_new(&alone, mien_mesh_frame_bounds(frame, mesh), CELLS_FOR_A_MESH);
}

void
mien_silhouette_free(MienSilhouette *silhouette)
{
  g_free(silhouette->is_painted);
  g_free(silhouette);
}

static MienPoint
centre_of(const MienSilhouette *silhouette, int index)
{
  int row = index / silhouette->width;

  return mien_point(silhouette->origin.x + (index % silhouette->width + 0.5) * silhouette->cell,
                    silhouette->origin.y + (row + 0.5) * silhouette->cell);
}

gboolean
mien_silhouette_covers(const MienSilhouette *silhouette, MienPoint point)
{
  double x = (point.x - silhouette->origin.x) / silhouette->cell;
  double y = (point.y - silhouette->origin.y) / silhouette->cell;

  return x >= 0 && x < silhouette->width && y >= 0 && y < silhouette->height &&
         silhouette->is_painted[(int)y * silhouette->width + (int)x];
}

static gboolean
is_painted_within(const MienSilhouette *silhouette, int index, MienBox box)
{
  return silhouette->is_painted[index] && mien_box_holds(box, centre_of(silhouette, index));
}

MienBox
mien_silhouette_bounds(const MienSilhouette *silhouette, MienBox within)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (int i = 0; i < silhouette->width * silhouette->height; i++) {
    if (is_painted_within(silhouette, i, within))
      mien_box_add(&box, centre_of(silhouette, i), silhouette->cell / 2);
  }
  return box;
}

double
mien_silhouette_area(const MienSilhouette *silhouette, MienBox within)
{
  int count = 0;

  for (int i = 0; i < silhouette->width * silhouette->height; i++)
    count += is_painted_within(silhouette, i, within);
  return count * silhouette->cell * silhouette->cell;
}

/* Moves the cells that are joined to `first` from the silhouette to `island`. */
static MienBox
lift_island(MienSilhouette *silhouette, int first, GArray *island)
{
  int width = silhouette->width;
  MienBox box = MIEN_BOX_EMPTY;

  g_array_set_size(island, 0);
  g_array_append_val(island, first);
  silhouette->is_painted[first] = FALSE;
  for (guint i = 0; i < island->len; i++) {
    int at = g_array_index(island, int, i);

    mien_box_add(&box, centre_of(silhouette, at), silhouette->cell / 2);
    for (int y = MAX(at / width - 1, 0); y < MIN(at / width + 2, silhouette->height); y++) {
      for (int x = MAX(at % width - 1, 0); x < MIN(at % width + 2, width); x++) {
        int next = y * width + x;

        if (silhouette->is_painted[next])
          g_array_append_val(island, next);
        silhouette->is_painted[next] = FALSE;
      }
    }
  }
  return box;
}

void
mien_silhouette_drop_strays(MienSilhouette *silhouette, MienBox subject, MienBox stage)
{
  int count = silhouette->width * silhouette->height;
  double least = LARGEST_STRAY * mien_silhouette_area(silhouette, stage) / pow(silhouette->cell, 2);
  guint8 *kept = g_malloc0((gsize)count);
  g_autoptr(GArray) island = g_array_new(FALSE, FALSE, sizeof(int));

  for (int i = 0; i < count; i++) {
    if (!silhouette->is_painted[i])
      continue;

    MienBox box = lift_island(silhouette, i, island);
    gboolean stays = mien_box_meets(box, subject) ||
                     (island->len > least && mien_box_holds(stage, mien_box_centre(box)));
    for (guint j = 0; stays && j < island->len; j++)
      kept[g_array_index(island, int, j)] = TRUE;
  }
  g_free(silhouette->is_painted);
  silhouette->is_painted = kept;
}
