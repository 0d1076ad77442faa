/* A frame's meshes, masks and layers are stacked on a clear strip of pixels, which then goes on the
 * target. */
#include "raster/mesh-sink.h"

#include <string.h>

#include "raster/brush.h"
#include "raster/mesh-levels.h"
#include "raster/stencils.h"

/* A small picture is supersampled, up to this side. Otherwise the clear margins of meshes are
 * thinner than a pixel, so edges alias, and small mipmaps bleed between the parts of an atlas. */
#define SAMPLED_SIDE 320
#define MOST_SAMPLES 4
#define FARTHEST_PIXEL (1 << 20)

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
} Buffer;

typedef struct {
  Buffer buffer;
  const MienBlending *owner; /* whose list of meshes it shows, or NULL */
  MienArea area;             /* where it is complete */
  guint last_use;
} Mask;

/* Working memory, which is kept from one frame to the next. */
typedef struct {
  const MienMeshFrame *frame;
  int back_winding;
  gboolean uses_stencils;
  GArray *corners; /* of MienPoint, for each vertex */
  GArray *bounds;  /* of MienArea, for each mesh */
  GArray *levels;  /* of ints: the one that is held, for each texture */

  const MienBrushKernels *kernels;
  MienArea strip;
  gssize origin, stride;
  guint step;
  gboolean goes_back; /* from the front, with each mesh under the last */
  gboolean glows;
  Buffer layers[DEEPEST + 1];
  Mask masks[KEPT_MASKS];
  guint mask_uses;
  MienStencils stencils;
} MeshStack;

static void
mesh_stack_free(MeshStack *stack)
{
  for (int i = 0; i <= DEEPEST; i++)
    g_free(stack->layers[i].words);
  for (int i = 0; i < KEPT_MASKS; i++)
    g_free(stack->masks[i].buffer.words);
  g_array_unref(stack->corners);
  g_array_unref(stack->bounds);
  g_array_unref(stack->levels);
  mien_stencils_clear(&stack->stencils);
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

/* The frame must last while it is drawn. */
static void
place_meshes(MeshStack *stack, const MienMeshFrame *frame, const MienMatrix *to_pixels)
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

    if (frame->mesh_tints[i].is_active && mesh->vertex_count > 0 && !mesh->is_blank &&
        texture_of(frame, mesh))
      bounds =
          mien_corners_place(frame->vertices + mesh->first_vertex, mesh->vertex_count, to_pixels,
                             &g_array_index(stack->corners, MienPoint, mesh->first_vertex));
    g_array_index(stack->bounds, MienArea, i) = bounds;
  }
}

/* How many rows a strip of this width should have at most, which bounds the memory. May be 0. */
static int
count_strip_rows(const MeshStack *stack, int width)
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
bounds_of(const MeshStack *stack, guint mesh)
{
  return mien_area_intersect(g_array_index(stack->bounds, MienArea, mesh), stack->strip);
}

static void
reserve_buffer(const MeshStack *stack, Buffer *buffer)
{
  gsize words = (gsize)(stack->stride * (stack->strip.rows.end - stack->strip.rows.first));

  if (words > buffer->room) {
    g_free(buffer->words);
    /* The strips of a figure with stencils grow and shrink as it sways. */
    buffer->room = stack->uses_stencils ? 2 * words : words;
    buffer->words = g_new0(guint32, buffer->room);
  }
  buffer->drawn = MIEN_AREA_EMPTY;
}

static void
clear_buffer(const MeshStack *stack, Buffer *buffer)
{
  MienExtent columns = buffer->drawn.columns;

  for (int y = buffer->drawn.rows.first; y < buffer->drawn.rows.end; y++)
    memset(buffer->words + (stack->origin + y * stack->stride + columns.first), 0,
           (gsize)(columns.end - columns.first) * sizeof(guint32));
  buffer->drawn = MIEN_AREA_EMPTY;
}

static MienBrush
plain_brush(const MeshStack *stack, const Buffer *target, MienArea area)
{
  return (MienBrush){ .target = target->words,
                      .origin = stack->origin,
                      .stride = stack->stride,
                      .area = area,
                      .opacity = 255,
                      .multiply = G_MAXUINT32 };
}

static void
draw_triangles(const MeshStack *stack, const MienMesh *mesh, const MienBrush *brush)
{
  const MienTriangles triangles = {
    .corners = &g_array_index(stack->corners, MienPoint, mesh->first_vertex),
    .uvs = stack->frame->set->uvs + mesh->first_vertex,
    .indices = mesh->indices,
    .count = mesh->index_count / 3,
    .mipmaps = mien_texture_mipmaps(texture_of(stack->frame, mesh)),
    .first_level = g_array_index(stack->levels, int, mesh->texture),
    .hidden_winding = mesh->is_double_sided ? 0 : stack->back_winding,
  };

  stack->kernels->draw(brush, &triangles);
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
add_later_users(const MeshStack *stack, const MienBlending *blending, MienArea area)
{
  const MienMeshFrame *frame = stack->frame;
  guint remaining = stack->goes_back ? stack->step + 1 : frame->step_count - stack->step;

  for (guint i = 1; i < MIN(remaining, LOOKAHEAD); i++) {
    MienMeshStep step = frame->steps[stack->goes_back ? stack->step - i : stack->step + i];

    if (step.kind == MIEN_MESH_STEP_DRAW &&
        has_same_masks(blending, &frame->set->meshes[step.index].blending))
      mien_area_add(&area, bounds_of(stack, step.index));
  }
  return area;
}

static MienStrip
strip_of(const MeshStack *stack, const Buffer *buffer, MienArea drawn)
{
  return (MienStrip){ buffer->words, stack->origin, stack->stride, drawn, stack->glows };
}

static void
draw_plain(const MeshStack *stack, guint mesh, const Buffer *buffer, MienArea area)
{
  MienBrush brush = plain_brush(stack, buffer, area);

  draw_triangles(stack, &stack->frame->set->meshes[mesh], &brush);
}

/* The buffer is blank, and stays so. */
static void
unite_stencil(MeshStack *stack, guint mesh, const Buffer *buffer)
{
  if (!mien_stencils_have(&stack->stencils, mesh)) {
    draw_plain(stack, mesh, buffer, bounds_of(stack, mesh));
    mien_stencils_take(&stack->stencils, mesh, strip_of(stack, buffer, bounds_of(stack, mesh)));
  }
  mien_stencils_unite(&stack->stencils, mesh);
}

static void
draw_mask(MeshStack *stack, Mask *mask, const MienBlending *blending, MienArea area)
{
  Buffer *buffer = &mask->buffer;

  clear_buffer(stack, buffer);
  reserve_buffer(stack, buffer);
  mask->owner = blending;
  mask->area = area;
  if (stack->uses_stencils)
    mien_stencils_begin_union(&stack->stencils, area);
  for (guint i = 0; i < blending->mask_count; i++) {
    guint mesh = blending->masks[i];
    MienArea part = mien_area_intersect(bounds_of(stack, mesh), area);

    if (mien_area_is_empty(part))
      continue;
    if (stack->uses_stencils)
      unite_stencil(stack, mesh, buffer);
    else
      draw_plain(stack, mesh, buffer, part);
    mien_area_add(&buffer->drawn, part);
  }
  if (stack->uses_stencils)
    mien_stencils_end_union(&stack->stencils, strip_of(stack, buffer, buffer->drawn));
}

static Mask *
find_mask(MeshStack *stack, const MienBlending *blending, MienArea area)
{
  Mask *oldest = stack->masks;

  for (Mask *mask = stack->masks; mask < stack->masks + KEPT_MASKS; mask++) {
    if (mask->owner && has_same_masks(mask->owner, blending) && contains(mask->area, area))
      return mask;
    if (mask->last_use < oldest->last_use)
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
set_up_brush(MeshStack *stack, const MienBlending *blending, const MienTint *tint, Buffer *target,
             MienArea area, MienBrush *brush)
{
  *brush = plain_brush(stack, target, area);
  brush->opacity = to_byte(tint->opacity);
  brush->multiply = 0xff000000 | to_word(tint->multiply);
  brush->screen = to_word(tint->screen);
  mien_brush_set_modes(brush, blending->color_mode, blending->alpha_mode);
  if (stack->goes_back)
    brush->method = MIEN_BRUSH_UNDER;
  if (brush->needs_backdrop)
    brush->area = mien_area_intersect(area, target->drawn);
  if (!tint->is_active || brush->opacity == 0 || mien_area_is_empty(brush->area))
    return FALSE;

  if (blending->mask_count > 0) {
    Mask *mask = find_mask(stack, blending, brush->area);

    mask->last_use = ++stack->mask_uses;
    brush->mask = mask->buffer.words;
    brush->mask_inversion = blending->inverts_mask ? 255 : 0;
    if (!blending->inverts_mask)
      brush->area = mien_area_intersect(brush->area, mask->buffer.drawn);
  }
  stack->glows |= brush->method == MIEN_BRUSH_ADDITIVE || brush->method == MIEN_BRUSH_FLOATS;
  mien_area_add(&target->drawn, brush->area);
  return !mien_area_is_empty(brush->area);
}

static void
draw_mesh(MeshStack *stack, guint index, Buffer *target)
{
  const MienMesh *mesh = &stack->frame->set->meshes[index];
  MienBrush brush;

  if (set_up_brush(stack, &mesh->blending, &stack->frame->mesh_tints[index], target,
                   bounds_of(stack, index), &brush))
    draw_triangles(stack, mesh, &brush);
}

/* Whether a step draws a mesh in the normal way, or one that does not show. */
static gboolean
is_normal(const MeshStack *stack, MienMeshStep step)
{
  if (step.kind != MIEN_MESH_STEP_DRAW)
    return FALSE;

  const MienBlending *blending = &stack->frame->set->meshes[step.index].blending;
  return (blending->color_mode == MIEN_COLOR_MODE_NORMAL &&
          blending->alpha_mode == MIEN_ALPHA_MODE_OVER) ||
         to_byte(stack->frame->mesh_tints[step.index].opacity) == 0 ||
         mien_area_is_empty(bounds_of(stack, step.index));
}

/* Draws the normal meshes that come next on an empty buffer. They go from the front to the back,
 * since much of each is hidden. */
static void
draw_normal_meshes(MeshStack *stack, Buffer *target)
{
  const MienMeshStep *steps = stack->frame->steps;
  guint first = stack->step;
  guint end = first;

  while (end < stack->frame->step_count && is_normal(stack, steps[end]))
    end++;
  stack->goes_back = TRUE;
  for (stack->step = end; stack->step-- > first;)
    draw_mesh(stack, steps[stack->step].index, target);
  stack->goes_back = FALSE;
  stack->step = end;
}

static void draw_steps(MeshStack *stack, int depth, gboolean shows);

static void
draw_layer(MeshStack *stack, guint index, int depth)
{
  const MienTint *tint = &stack->frame->layer_tints[index];
  Buffer *layer = &stack->layers[depth + 1];
  MienBrush brush;

  reserve_buffer(stack, layer);
  stack->step++;
  draw_steps(stack, depth + 1, tint->is_active && to_byte(tint->opacity) > 0);
  if (set_up_brush(stack, &stack->frame->set->layers[index], tint, &stack->layers[depth],
                   layer->drawn, &brush))
    stack->kernels->lay(&brush, layer->words);
  clear_buffer(stack, layer);
}

/* Stops at the step that ends this depth's layer. */
static void
draw_steps(MeshStack *stack, int depth, gboolean shows)
{
  guint flattened = 0;

  if (shows)
    draw_normal_meshes(stack, &stack->layers[depth]);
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

/* The pixels are the stack's, and the caller must leave them zero. */
static MienStrip
draw_strip(MeshStack *stack, MienArea strip, const MienBrushKernels *kernels)
{
  G_STATIC_ASSERT(ROW_PADDING >= MIEN_BRUSH_OVERRUN);

  stack->kernels = kernels;
  stack->strip = strip;
  stack->stride = strip.columns.end - strip.columns.first + ROW_PADDING;
  stack->origin = -(strip.rows.first * stack->stride + strip.columns.first);
  stack->step = 0;
  stack->mask_uses = 0;
  stack->glows = FALSE;
  mien_stencils_reset(&stack->stencils, stack->frame->set->mesh_count);
  reserve_buffer(stack, &stack->layers[0]);
  draw_steps(stack, 0, TRUE);
  for (Mask *mask = stack->masks; mask < stack->masks + KEPT_MASKS; mask++) {
    clear_buffer(stack, &mask->buffer);
    *mask = (Mask){ .buffer = mask->buffer };
  }
  return strip_of(stack, &stack->layers[0], stack->layers[0].drawn);
}

static MeshStack *
stack_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT((GDestroyNotify)mesh_stack_free);
  MeshStack *stack = g_private_get(&key);

  if (!stack) {
    stack = g_new0(MeshStack, 1);
    stack->corners = g_array_new(FALSE, FALSE, sizeof(MienPoint));
    stack->bounds = g_array_new(FALSE, FALSE, sizeof(MienArea));
    stack->levels = g_array_new(FALSE, FALSE, sizeof(int));
    mien_stencils_init(&stack->stencils);
    g_private_set(&key, stack);
  }
  return stack;
}

static MienExtent
to_pixels(double from, double to, double scale)
{
  return (MienExtent){ (int)lround(fmin(from * scale, FARTHEST_PIXEL)),
                       (int)lround(fmin(to * scale, FARTHEST_PIXEL)) };
}

MienMeshView
mien_mesh_view(const MienMeshes *meshes, double scale_x, double scale_y)
{
  MienBox clip = meshes->clip;
  MienMeshView view = {
    .frame = meshes->frame,
    .to_pixels = mien_matrix_scale(*meshes->matrix, scale_x, scale_y, (MienPoint){ 0, 0 }),
    .clip = { to_pixels(clip.left, clip.right, scale_x),
              to_pixels(clip.top, clip.bottom, scale_y) },
    .samples = MOST_SAMPLES,
    .is_shown = TRUE,
  };
  int side = MAX(mien_extent_length(view.clip.columns), mien_extent_length(view.clip.rows));

  while (view.samples > 1 && side * view.samples > SAMPLED_SIDE)
    view.samples /= 2;
  return view;
}

static MienArea
to_samples(MienArea area, int samples)
{
  return (MienArea){ { area.columns.first * samples, area.columns.end * samples },
                     { area.rows.first * samples, area.rows.end * samples } };
}

static MienExtent
from_samples(MienExtent extent, int samples)
{
  return (MienExtent){ extent.first / samples, (extent.end + samples - 1) / samples };
}

/* Leaves the mean of each square of samples at the start of the first row, and zeroes the rest. */
static inline __attribute__((always_inline)) void
average(guint32 *words, gssize stride, int count, int samples)
{
  typedef guint32 Row __attribute__((vector_size(MOST_SAMPLES * sizeof(guint32))));
  guint32 weight = (guint32)(256 / (samples * samples));

  for (int i = 0; i < count; i += MOST_SAMPLES / samples) {
    Row even = { 0 };
    Row odd = { 0 };

#pragma GCC unroll 4
    for (int y = 0; y < samples; y++) {
      guint32 *place = words + y * stride + (gssize)i * samples;
      Row row;

      memcpy(&row, place, sizeof row);
      memset(place, 0, sizeof row);
      even += row & 0x00ff00ff;
      odd += row >> 8 & 0x00ff00ff;
    }
    even += (Row){ even[1], even[0], even[3], even[2] };
    odd += (Row){ odd[1], odd[0], odd[3], odd[2] };
    if (samples == MOST_SAMPLES) {
      even += (Row){ even[2], even[3], even[0], even[1] };
      odd += (Row){ odd[2], odd[3], odd[0], odd[1] };
    }

    Row means = ((even * weight + 0x00800080) >> 8 & 0x00ff00ff) |
                ((odd * weight + 0x00800080) & 0xff00ff00);
    words[i] = means[0];
    if (samples < MOST_SAMPLES)
      words[i + 1] = means[2];
  }
}

/* Where finished strips go. */
typedef struct {
  MienPixels pixels;
  int left, top;
  guint32 opacity;
  const MienSpanKernels *kernels;
} Target;

static MienArea
compose_strip(MienStrip strip, int samples, const Target *target)
{
  if (mien_area_is_empty(strip.drawn))
    return strip.drawn;

  MienArea area = { from_samples(strip.drawn.columns, samples),
                    from_samples(strip.drawn.rows, samples) };
  int count = mien_extent_length(area.columns);

  for (int y = area.rows.first; y < area.rows.end; y++) {
    guint32 *words =
        strip.words + (strip.origin + (y * strip.stride + area.columns.first) * samples);
    guint32 *row = target->pixels.words + (gsize)(y - target->top) * target->pixels.stride;

    if (samples == MOST_SAMPLES)
      average(words, strip.stride, count, MOST_SAMPLES);
    else if (samples == 2)
      average(words, strip.stride, count, 2);
    /* Additive blending on clear pixels gives color with no alpha, which GTK and PNG would lose. */
    if (strip.glows)
      target->kernels->brush->raise_alpha(words, count);
    target->kernels->compose(row + (area.columns.first - target->left), words, count,
                             target->opacity);
  }
  return area;
}

MienArea
mien_mesh_sink_draw(const MienMeshView *view, double opacity, MienPixels target, int left, int top,
                    const MienSpanKernels *kernels)
{
  const Target sink = { target, left, top, (guint32)(opacity * 255 + 0.5), kernels };
  MienArea area = mien_area_intersect(
      view->clip, (MienArea){ { left, left + target.width }, { top, top + target.height } });
  MienArea drawn = MIEN_AREA_EMPTY;
  int samples = view->samples;

  if (mien_area_is_empty(area))
    return drawn;

  MeshStack *stack = stack_of_this_thread();
  MienMatrix matrix = mien_matrix_scale(view->to_pixels, samples, samples, (MienPoint){ 0, 0 });

  place_meshes(stack, view->frame, &matrix);
  mien_mesh_levels_hold(stack->levels, view->frame, &matrix, view->is_shown);

  int strip_rows =
      MAX(count_strip_rows(stack, mien_extent_length(area.columns) * samples) / samples, 1);
  for (int y = area.rows.first; y < area.rows.end; y += strip_rows) {
    MienArea strip = { area.columns, { y, MIN(y + strip_rows, area.rows.end) } };

    mien_area_add(&drawn,
                  compose_strip(draw_strip(stack, to_samples(strip, samples), kernels->brush),
                                samples, &sink));
  }
  mien_mesh_levels_release(stack->levels, view->frame);
  return drawn;
}

MienPixels
mien_mesh_sink_render(const MienMeshView *view, MienArea area)
{
  int width = mien_extent_length(area.columns);
  int height = mien_extent_length(area.rows);
  MienPixels pixels = { g_try_malloc0_n((gsize)height, (gsize)width * sizeof(guint32)), width,
                        height, (gsize)width };

  if (pixels.words)
    mien_mesh_sink_draw(view, 1, pixels, area.columns.first, area.rows.first,
                        mien_span_fastest_kernels());
  return pixels;
}
