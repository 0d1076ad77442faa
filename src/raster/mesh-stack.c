#include "raster/mesh-stack.h"

#include <string.h>

#include "raster/mesh-stencils.h"

#define STRIP_PIXELS (512 * 512)
/* A layer that lies deeper draws straight on the one round it, which bounds the memory. */
#define DEEPEST 32
/* Masks beyond this many are drawn again when they are next needed. */
#define KEPT_MASKS 3
/* With more masks than this to a mesh on average, it is quicker to keep each as a stencil. */
#define MOST_DRAWN_MASKS 2
/* How many steps ahead a mask looks for others that will use it. */
#define LOOKAHEAD 32
/* Rows a whole number of pages apart would crowd each other out of the cache. */
#define ROW_PADDING 16

/* Pixels that are zero outside `drawn`. */
typedef struct {
  guint32 *words;
  gsize room;
  MienArea drawn;
} Sheet;

typedef struct {
  Sheet sheet;
  const MienBlending *owner; /* whose list of meshes it shows, or NULL */
  MienArea area;             /* where it is complete */
  guint last_step;
} Mask;

struct MienMeshStack {
  const MienMeshFrame *frame;
  int back_winding;
  gboolean uses_stencils;
  GArray *corners; /* of MienCorner, for each vertex */
  GArray *bounds;  /* of MienArea, for each mesh */

  const MienBrushKernels *kernels;
  MienArea strip;
  gssize origin, stride;
  guint step;
  gboolean glows;
  Sheet layers[DEEPEST + 1];
  Mask masks[KEPT_MASKS];
  MienStencils *stencils;
};

MienMeshStack *
mien_mesh_stack_new(void)
{
  MienMeshStack *stack = g_new0(MienMeshStack, 1);

  stack->corners = g_array_new(FALSE, FALSE, sizeof(MienCorner));
  stack->bounds = g_array_new(FALSE, FALSE, sizeof(MienArea));
  stack->stencils = mien_stencils_new();
  return stack;
}

void
mien_mesh_stack_free(MienMeshStack *stack)
{
  for (int i = 0; i <= DEEPEST; i++)
    g_free(stack->layers[i].words);
  for (int i = 0; i < KEPT_MASKS; i++)
    g_free(stack->masks[i].sheet.words);
  g_array_unref(stack->corners);
  g_array_unref(stack->bounds);
  mien_stencils_free(stack->stencils);
  g_free(stack);
}

static const MienTexture *
texture_of(const MienMeshFrame *frame, const MienMesh *mesh)
{
  return frame->textures && mesh->texture < frame->textures->len
             ? frame->textures->pdata[mesh->texture]
             : NULL;
}

static guint64
count_masks(const MienMeshSet *set)
{
  guint64 count = 0;

  for (guint i = 0; i < set->mesh_count; i++)
    count += set->meshes[i].blending.mask_count;
  for (guint i = 0; i < set->layer_count; i++)
    count += set->layers[i].mask_count;
  return count;
}

void
mien_mesh_stack_place(MienMeshStack *stack, const MienMeshFrame *frame, const MienMatrix *to_pixels)
{
  const MienMeshSet *set = frame->set;

  stack->frame = frame;
  stack->uses_stencils = count_masks(set) > MOST_DRAWN_MASKS * (guint64)set->mesh_count;
  stack->back_winding = to_pixels->xx * to_pixels->yy < to_pixels->xy * to_pixels->yx ? 1 : -1;
  g_array_set_size(stack->corners, set->vertex_count);
  g_array_set_size(stack->bounds, set->mesh_count);
  for (guint i = 0; i < set->mesh_count; i++) {
    const MienMesh *mesh = &set->meshes[i];
    MienArea bounds = MIEN_AREA_EMPTY;

    if (frame->mesh_tints[i].is_active && mesh->vertex_count > 0 && texture_of(frame, mesh))
      bounds =
          mien_corners_place(frame->vertices + mesh->first_vertex, mesh->vertex_count, to_pixels,
                             &g_array_index(stack->corners, MienCorner, mesh->first_vertex));
    g_array_index(stack->bounds, MienArea, i) = bounds;
  }
}

int
mien_mesh_stack_count_rows(const MienMeshStack *stack, int width)
{
  gint64 row_bytes = 1;

  for (guint i = 0; stack->uses_stencils && i < stack->bounds->len; i++) {
    MienArea bounds = g_array_index(stack->bounds, MienArea, i);

    if (!mien_area_is_empty(bounds))
      row_bytes += MIN(bounds.columns.end - bounds.columns.first, width) + MIEN_STENCIL_PADDING;
  }
  return (int)MIN(STRIP_PIXELS / width, MIEN_STENCIL_BYTES / row_bytes);
}

static MienArea
bounds_of(const MienMeshStack *stack, guint mesh)
{
  return mien_area_intersect(g_array_index(stack->bounds, MienArea, mesh), stack->strip);
}

static void
open_sheet(const MienMeshStack *stack, Sheet *sheet)
{
  gsize words = (gsize)(stack->stride * (stack->strip.rows.end - stack->strip.rows.first));

  if (words > sheet->room) {
    g_free(sheet->words);
    /* With room to spare, a figure that sways allocates nothing more. */
    sheet->room = 2 * words;
    sheet->words = g_new0(guint32, sheet->room);
  }
  sheet->drawn = MIEN_AREA_EMPTY;
}

static void
wipe_sheet(const MienMeshStack *stack, Sheet *sheet)
{
  MienExtent columns = sheet->drawn.columns;

  for (int y = sheet->drawn.rows.first; y < sheet->drawn.rows.end; y++)
    memset(sheet->words + (stack->origin + y * stack->stride + columns.first), 0,
           (gsize)(columns.end - columns.first) * sizeof(guint32));
  sheet->drawn = MIEN_AREA_EMPTY;
}

static MienBrush
plain_brush(const MienMeshStack *stack, const Sheet *target, MienArea area)
{
  return (MienBrush){ .target = target->words,
                      .origin = stack->origin,
                      .stride = stack->stride,
                      .area = area,
                      .opacity = 255,
                      .multiply = G_MAXUINT32 };
}

static void
draw_triangles(const MienMeshStack *stack, const MienMesh *mesh, const MienBrush *brush)
{
  const MienTriangleSource source = {
    .corners = &g_array_index(stack->corners, MienCorner, mesh->first_vertex),
    .uvs = stack->frame->set->uvs + mesh->first_vertex,
    .mipmaps = mien_texture_mipmaps(texture_of(stack->frame, mesh)),
    .hidden_winding = mesh->is_double_sided ? 0 : stack->back_winding,
    .area = brush->area,
  };
  MienTriangle triangles[MIEN_BRUSH_BATCH];
  guint count = mesh->index_count / 3;

  for (guint first = 0; first < count; first += MIEN_BRUSH_BATCH)
    stack->kernels->draw(brush, triangles,
                         mien_triangles_set_up(&source, mesh->indices + 3 * (gsize)first,
                                               MIN(count - first, MIEN_BRUSH_BATCH), triangles));
}

static gboolean
has_same_masks(const MienBlending *a, const MienBlending *b)
{
  return a->mask_count == b->mask_count &&
         memcmp(a->masks, b->masks, a->mask_count * sizeof *a->masks) == 0;
}

static gboolean
contains(MienArea outer, MienArea inner)
{
  return outer.columns.first <= inner.columns.first && outer.columns.end >= inner.columns.end &&
         outer.rows.first <= inner.rows.first && outer.rows.end >= inner.rows.end;
}

static MienArea
add_later_users(const MienMeshStack *stack, const MienBlending *blending, MienArea area)
{
  const MienMeshFrame *frame = stack->frame;

  for (guint i = stack->step + 1; i < MIN(frame->step_count, stack->step + LOOKAHEAD); i++) {
    MienMeshStep step = frame->steps[i];

    if (step.kind == MIEN_MESH_STEP_DRAW &&
        has_same_masks(blending, &frame->set->meshes[step.index].blending))
      mien_area_add(&area, bounds_of(stack, step.index));
  }
  return area;
}

static MienStrip
strip_of(const MienMeshStack *stack, const Sheet *sheet, MienArea drawn)
{
  return (MienStrip){ sheet->words, stack->origin, stack->stride, drawn, stack->glows };
}

static void
draw_plain(const MienMeshStack *stack, guint mesh, const Sheet *sheet, MienArea area)
{
  MienBrush brush = plain_brush(stack, sheet, area);

  draw_triangles(stack, &stack->frame->set->meshes[mesh], &brush);
}

/* The sheet is blank, and stays so. */
static void
unite_stencil(const MienMeshStack *stack, guint mesh, const Sheet *sheet)
{
  if (!mien_stencils_have(stack->stencils, mesh)) {
    draw_plain(stack, mesh, sheet, bounds_of(stack, mesh));
    mien_stencils_take(stack->stencils, mesh, strip_of(stack, sheet, bounds_of(stack, mesh)));
  }
  mien_stencils_unite(stack->stencils, mesh);
}

static void
draw_mask(const MienMeshStack *stack, Mask *mask, const MienBlending *blending, MienArea area)
{
  Sheet *sheet = &mask->sheet;

  wipe_sheet(stack, sheet);
  open_sheet(stack, sheet);
  mask->owner = blending;
  mask->area = area;
  if (stack->uses_stencils)
    mien_stencils_begin_union(stack->stencils, area);
  for (guint i = 0; i < blending->mask_count; i++) {
    guint mesh = blending->masks[i];
    MienArea part = mien_area_intersect(bounds_of(stack, mesh), area);

    if (mien_area_is_empty(part))
      continue;
    if (stack->uses_stencils)
      unite_stencil(stack, mesh, sheet);
    else
      draw_plain(stack, mesh, sheet, part);
    mien_area_add(&sheet->drawn, part);
  }
  if (stack->uses_stencils)
    mien_stencils_end_union(stack->stencils, strip_of(stack, sheet, sheet->drawn));
}

static Mask *
find_mask(MienMeshStack *stack, const MienBlending *blending, MienArea area)
{
  Mask *oldest = stack->masks;

  for (Mask *mask = stack->masks; mask < stack->masks + KEPT_MASKS; mask++) {
    if (mask->owner && has_same_masks(mask->owner, blending) && contains(mask->area, area))
      return mask;
    if (mask->last_step < oldest->last_step)
      oldest = mask;
  }
  draw_mask(stack, oldest, blending, add_later_users(stack, blending, area));
  return oldest;
}

static guint32
to_byte(float value)
{
  return value > 0 ? (guint32)(MIN(value, 1) * 255 + 0.5F) : 0;
}

static guint32
to_word(const float *rgb)
{
  return to_byte(rgb[0]) << 16 | to_byte(rgb[1]) << 8 | to_byte(rgb[2]);
}

/* Returns whether the brush can change anything, and then counts its area as drawn. */
static gboolean
load_brush(MienMeshStack *stack, const MienBlending *blending, const MienTint *tint, Sheet *target,
           MienArea area, MienBrush *brush)
{
  *brush = plain_brush(stack, target, area);
  brush->opacity = to_byte(tint->opacity);
  brush->multiply = 0xff000000 | to_word(tint->multiply);
  brush->screen = to_word(tint->screen);
  mien_brush_set_modes(brush, blending->color_mode, blending->alpha_mode);
  if (brush->needs_ground)
    brush->area = mien_area_intersect(area, target->drawn);
  if (!tint->is_active || brush->opacity == 0 || mien_area_is_empty(brush->area))
    return FALSE;

  if (blending->mask_count > 0) {
    Mask *mask = find_mask(stack, blending, brush->area);

    mask->last_step = stack->step + 1;
    brush->mask = mask->sheet.words;
    brush->mask_inversion = blending->inverts_mask ? 255 : 0;
    if (!blending->inverts_mask)
      brush->area = mien_area_intersect(brush->area, mask->sheet.drawn);
  }
  stack->glows |= brush->method == MIEN_BRUSH_ADDITIVE || brush->method == MIEN_BRUSH_FLOATS;
  mien_area_add(&target->drawn, brush->area);
  return !mien_area_is_empty(brush->area);
}

static void
draw_mesh(MienMeshStack *stack, guint index, Sheet *target)
{
  const MienMesh *mesh = &stack->frame->set->meshes[index];
  MienBrush brush;

  if (load_brush(stack, &mesh->blending, &stack->frame->mesh_tints[index], target,
                 bounds_of(stack, index), &brush))
    draw_triangles(stack, mesh, &brush);
}

static void draw_steps(MienMeshStack *stack, int depth, gboolean shows);

static void
draw_layer(MienMeshStack *stack, guint index, int depth)
{
  const MienTint *tint = &stack->frame->layer_tints[index];
  Sheet *layer = &stack->layers[depth + 1];
  MienBrush brush;

  open_sheet(stack, layer);
  stack->step++;
  draw_steps(stack, depth + 1, tint->is_active && to_byte(tint->opacity) > 0);
  if (load_brush(stack, &stack->frame->set->layers[index], tint, &stack->layers[depth],
                 layer->drawn, &brush))
    stack->kernels->lay(&brush, layer->words);
  wipe_sheet(stack, layer);
}

/* Stops at the step that ends this depth's layer. */
static void
draw_steps(MienMeshStack *stack, int depth, gboolean shows)
{
  guint flattened = 0;

  for (; stack->step < stack->frame->step_count; stack->step++) {
    MienMeshStep step = stack->frame->steps[stack->step];

    if (step.kind == MIEN_MESH_STEP_DRAW) {
      if (shows)
        draw_mesh(stack, step.index, &stack->layers[depth]);
    } else if (step.kind == MIEN_MESH_STEP_BEGIN_LAYER) {
      if (shows && depth < DEEPEST)
        draw_layer(stack, step.index, depth);
      else
        flattened++;
    } else if (flattened > 0) {
      flattened--;
    } else if (depth > 0) {
      return;
    }
  }
}

MienStrip
mien_mesh_stack_draw(MienMeshStack *stack, MienArea strip, const MienBrushKernels *kernels)
{
  G_STATIC_ASSERT(ROW_PADDING >= MIEN_BRUSH_OVERRUN);

  stack->kernels = kernels;
  stack->strip = strip;
  stack->stride = strip.columns.end - strip.columns.first + ROW_PADDING;
  stack->origin = -(strip.rows.first * stack->stride + strip.columns.first);
  stack->step = 0;
  stack->glows = FALSE;
  mien_stencils_reset(stack->stencils, stack->frame->set->mesh_count);
  open_sheet(stack, &stack->layers[0]);
  draw_steps(stack, 0, TRUE);
  for (Mask *mask = stack->masks; mask < stack->masks + KEPT_MASKS; mask++) {
    wipe_sheet(stack, &mask->sheet);
    *mask = (Mask){ .sheet = mask->sheet };
  }
  return strip_of(stack, &stack->layers[0], stack->layers[0].drawn);
}
