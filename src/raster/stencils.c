#include "raster/stencils.h"

#include <string.h>

/* Two alphas to a lane. */
typedef guint16 Alphas __attribute__((vector_size(MIEN_STENCIL_PADDING)));

typedef struct {
  MienPlane plane; /* whose padding is zero */
  guint64 generation;
} Stencil;

void
mien_stencils_init(MienStencils *stencils)
{
  *stencils = (MienStencils){ .of_meshes = g_array_new(FALSE, TRUE, sizeof(Stencil)),
                              .alphas = g_byte_array_new(),
                              .united_alphas = g_byte_array_new() };
}

void
mien_stencils_clear(MienStencils *stencils)
{
  g_array_unref(stencils->of_meshes);
  g_byte_array_unref(stencils->alphas);
  g_byte_array_unref(stencils->united_alphas);
}

void
mien_stencils_reset(MienStencils *stencils, guint mesh_count)
{
  g_array_set_size(stencils->of_meshes, mesh_count);
  g_byte_array_set_size(stencils->alphas, 0);
  stencils->generation++;
}

gboolean
mien_stencils_have(const MienStencils *stencils, guint mesh)
{
  return g_array_index(stencils->of_meshes, Stencil, mesh).generation == stencils->generation;
}

static gsize
stride_of(MienArea area)
{
  return (gsize)(area.columns.end - area.columns.first) + MIEN_STENCIL_PADDING;
}

static guint8 *
alpha_at(const GByteArray *alphas, MienPlane plane, int x, int y)
{
  return alphas->data + plane.offset + (gsize)(y - plane.area.rows.first) * stride_of(plane.area) +
         (x - plane.area.columns.first);
}

static MienPlane
append_plane(GByteArray *alphas, MienArea area)
{
  MienPlane plane = { area, alphas->len };
  gsize size = stride_of(area) * (gsize)(area.rows.end - area.rows.first);

  g_byte_array_set_size(alphas, (guint)(plane.offset + size));
  memset(alphas->data + plane.offset, 0, size);
  return plane;
}

void
mien_stencils_take(MienStencils *stencils, guint mesh, MienStrip strip)
{
  if (stencils->alphas->len > MIEN_STENCIL_BYTES)
    mien_stencils_reset(stencils, stencils->of_meshes->len);

  MienPlane plane = append_plane(stencils->alphas, strip.drawn);
  MienExtent columns = strip.drawn.columns;

  for (int y = strip.drawn.rows.first; y < strip.drawn.rows.end; y++) {
    guint32 *words = strip.words + (strip.origin + y * strip.stride + columns.first);
    guint8 *alphas = alpha_at(stencils->alphas, plane, columns.first, y);

    for (int i = 0; i < columns.end - columns.first; i++) {
      alphas[i] = (guint8)(words[i] >> 24);
      words[i] = 0;
    }
  }
  g_array_index(stencils->of_meshes, Stencil, mesh) = (Stencil){ plane, stencils->generation };
}

void
mien_stencils_begin_union(MienStencils *stencils, MienArea area)
{
  g_byte_array_set_size(stencils->united_alphas, 0);
  stencils->united = append_plane(stencils->united_alphas, area);
  stencils->unfinished = area;
}

/* Rounds as mien_pixel_scale() does. */
static inline Alphas
lay_over(Alphas below, Alphas above)
{
  Alphas product = below * (255 - above) + 0x80;

  return ((product + (product >> 8)) >> 8) + above;
}

static void
pass_opaque_rows(MienStencils *stencils)
{
  MienArea *area = &stencils->unfinished;

  for (; area->rows.first < area->rows.end; area->rows.first++) {
    const guint8 *alphas =
        alpha_at(stencils->united_alphas, stencils->united, area->columns.first, area->rows.first);

    for (int i = 0; i < area->columns.end - area->columns.first; i++) {
      if (alphas[i] < 255)
        return;
    }
  }
}

void
mien_stencils_unite(MienStencils *stencils, guint mesh)
{
  MienPlane plane = g_array_index(stencils->of_meshes, Stencil, mesh).plane;
  MienArea area = mien_area_intersect(plane.area, stencils->unfinished);

  for (int y = area.rows.first; y < area.rows.end; y++) {
    const guint8 *from = alpha_at(stencils->alphas, plane, area.columns.first, y);
    guint8 *to = alpha_at(stencils->united_alphas, stencils->united, area.columns.first, y);

    for (int i = 0; i < area.columns.end - area.columns.first; i += (int)sizeof(Alphas)) {
      Alphas below;
      Alphas above;

      memcpy(&below, to + i, sizeof below);
      memcpy(&above, from + i, sizeof above);
      below = lay_over(below & 0xff, above & 0xff) | lay_over(below >> 8, above >> 8) << 8;
      memcpy(to + i, &below, sizeof below);
    }
  }
  pass_opaque_rows(stencils);
}

void
mien_stencils_end_union(const MienStencils *stencils, MienStrip strip)
{
  MienExtent columns = strip.drawn.columns;

  for (int y = strip.drawn.rows.first; y < strip.drawn.rows.end; y++) {
    guint32 *words = strip.words + (strip.origin + y * strip.stride + columns.first);
    const guint8 *alphas = alpha_at(stencils->united_alphas, stencils->united, columns.first, y);

    for (int i = 0; i < columns.end - columns.first; i++)
      words[i] = (guint32)alphas[i] << 24;
  }
}
