#include "keyframes/layer.h"

void
mien_layer_free(MienKeyedLayer *layer)
{
  MienChannel *channels[] = { &layer->opacity, &layer->points, &layer->pen, &layer->stops,
                              &layer->axis };

  for (gsize i = 0; i < G_N_ELEMENTS(channels); i++)
    mien_channel_clear(channels[i]);
  g_clear_pointer(&layer->children, g_ptr_array_unref);
  g_clear_pointer(&layer->matte, g_ptr_array_unref);
  g_free(layer->verbs);
  g_free(layer);
}

GPtrArray *
mien_layer_array_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)mien_layer_free);
}

MienBox
mien_layer_array_reach(const GPtrArray *layers)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < layers->len; i++)
    box = mien_box_union(box, ((const MienKeyedLayer *)layers->pdata[i])->reach);
  return box;
}

gboolean
mien_layer_is_stroked(const MienKeyedLayer *layer)
{
  return !mien_channel_is_always(&layer->pen, 0);
}

gboolean
mien_layer_fades(const MienKeyedLayer *layer)
{
  const GArray *numbers = layer->stops.values;

  for (guint i = MIEN_STOP_WIDTH - 1; i < numbers->len; i += MIEN_STOP_WIDTH) {
    if (g_array_index(numbers, int, i) < 255)
      return TRUE;
  }
  return FALSE;
}

MienBox
mien_layer_own_box(const MienKeyedLayer *layer)
{
  const int *numbers = mien_channel_values(&layer->points, 0);
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < layer->points.values->len; i += 2)
    mien_box_add(&box, mien_point(numbers[i], numbers[i + 1]), 0);
  return box;
}

MienPath *
mien_layer_make_path(const MienKeyedLayer *layer, double time)
{
  g_autofree double *numbers = g_new(double, layer->points.width);
  const double *at = numbers;
  MienPath *path = mien_path_new();

  mien_channel_evaluate(&layer->points, time, numbers);
  for (guint i = 0; i < layer->form.verb_count; i++) {
    MienVerb verb = layer->verbs[i];

    if (verb == MIEN_VERB_MOVE)
      mien_path_move_to(path, mien_point(at[0], at[1]));
    else if (verb == MIEN_VERB_LINE)
      mien_path_line_to(path, mien_point(at[0], at[1]));
    else if (verb == MIEN_VERB_CURVE)
      mien_path_curve_to(path, mien_point(at[0], at[1]), mien_point(at[2], at[3]),
                         mien_point(at[4], at[5]));
    else
      mien_path_close(path);
    at += 2 * (gsize)mien_verb_point_count(verb);
  }
  return path;
}
