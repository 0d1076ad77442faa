#include "keyframes/fading-stroke.h"

#include "scene/boolean.h"

/* In units. */
#define OUTLINE_TOLERANCE 0.5

static MienChannel
constant(const float *values, guint width)
{
  return mien_channel_fit(
      (MienSamples){ &(MienSampleTime){ .holds = TRUE }, 1, values, width, width },
      (MienTolerance){ 0 });
}

static void
set_fill(MienKeyedLayer *layer, MienPathView path)
{
  guint count = mien_path_count_points(path);
  g_autofree MienPoint *points = g_new(MienPoint, count);

  mien_path_copy_points(path, &MIEN_IDENTITY, points);
  layer->form.verb_count = path.length;
  layer->form.point_count = count;
  layer->form.is_filled = TRUE;
  layer->form.is_even_odd = FALSE;
  layer->verbs = mien_path_copy_verbs(path);
  layer->points = constant(&points->x, 2 * count);
  layer->pen = constant(&(float){ 0 }, 1);
}

/* Only a path that keeps its shape on its bone has one outline. */
static gboolean
replace_by_outline(MienKeyedLayer *layer)
{
  if (mien_channel_count(&layer->points) > 1 || mien_channel_count(&layer->pen) > 1)
    return FALSE;

  g_autoptr(MienPath) path = mien_layer_make_path(layer, 0);
  MienOperand ink = { mien_path_view(path),
                      { .opacity = 1,
                        .pen = (float)*mien_channel_values(&layer->pen, 0),
                        .filled = layer->form.is_filled,
                        .is_even_odd = layer->form.is_even_odd },
                      FALSE };
  MienRegion region = { &ink, 1, MIEN_FULL_COVERAGE, MIEN_FULL_COVERAGE, OUTLINE_TOLERANCE };
  g_autoptr(MienPath) outline = mien_region_outline(&region, &(MienRegionFacts){ 0 });

  if (!outline || mien_path_view(outline).length == 0)
    return FALSE;
  g_free(layer->verbs);
  mien_channel_clear(&layer->points);
  mien_channel_clear(&layer->pen);
  set_fill(layer, mien_path_view(outline));
  return TRUE;
}

/* Makes it a box in its paint, which is clipped to its shape. */
static void
replace_by_clip(MienKeyedLayer *layer)
{
  static const float white[MIEN_STOP_WIDTH] = { 0, 255, 255, 255, 255 };
  MienKeyedLayer *shape = g_memdup2(layer, sizeof *layer);
  MienKeyedLayer *paint = g_memdup2(layer, sizeof *layer);
  g_autoptr(MienPath) box = mien_path_new();
  int pen = 0;

  for (guint i = 0; i < mien_channel_count(&layer->pen); i++)
    pen = MAX(pen, *mien_channel_values(&layer->pen, i));
  mien_path_add_box(box, mien_box_grow(mien_layer_own_box(layer), pen));
  set_fill(paint, mien_path_view(box));
  paint->opacity = constant(&(float){ MIEN_WHOLE }, 1);

  shape->form.ink = MIEN_INK_FLAT;
  shape->form.stop_count = 1;
  shape->stops = constant(white, MIEN_STOP_WIDTH);
  shape->axis = (MienChannel){ 0 };
  shape->opacity = constant(&(float){ MIEN_WHOLE }, 1);

  *layer = (MienKeyedLayer){ { .is_clipped = TRUE },
                             layer->first,
                             layer->end,
                             layer->reach,
                             layer->opacity,
                             .children = mien_layer_array_new(),
                             .matte = mien_layer_array_new() };
  g_ptr_array_add(layer->children, paint);
  g_ptr_array_add(layer->matte, shape);
}

void
mien_layer_replace_fading_stroke(MienKeyedLayer *layer)
{
  if (mien_layer_is_stroked(layer) && mien_layer_fades(layer) && !replace_by_outline(layer))
    replace_by_clip(layer);
}
