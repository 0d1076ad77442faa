#include "keyframes/replay.h"

#include "formats/holes.h"
#include "raster/pixel-sink.h"

typedef struct {
  MienScene *scene;
  double time;
  MienMatrix to_pixels;
} Player;

static double *
evaluate(const Player *player, const MienChannel *channel)
{
  double *values = g_new(double, channel->width);

  mien_channel_evaluate(channel, player->time, values);
  return values;
}

static double
evaluate_one(const Player *player, const MienChannel *channel)
{
  g_autofree double *value = evaluate(player, channel);

  return *value;
}

static MienMatrix
place(const Player *player, const MienKeyedBone *bone)
{
  return bone
             ? mien_matrix_then(mien_bone_evaluate(bone, player->time), place(player, bone->parent))
             : player->to_pixels;
}

static MienPaint
make_paint(const Player *player, const MienKeyedLayer *layer, MienGradient *gradient)
{
  g_autofree double *stops = evaluate(player, &layer->stops);

  *gradient = (MienGradient){ .is_radial = layer->form.ink != MIEN_INK_LINEAR,
                              .stop_count = layer->form.stop_count };
  for (gsize i = 0; i < gradient->stop_count; i++) {
    const double *stop = stops + i * MIEN_STOP_WIDTH;
    MienColor color = { stop[1] / 255, stop[2] / 255, stop[3] / 255, stop[4] / 255 };

    gradient->stops[i] = (MienStop){ (float)stop[0] / MIEN_WHOLE, mien_color_pack(color) };
  }
  if (layer->form.ink == MIEN_INK_FLAT)
    return mien_paint_flat(mien_color_unpack(gradient->stops[0].color));

  g_autofree double *axis = evaluate(player, &layer->axis);
  double x = axis[2] - axis[0];
  double y = axis[3] - axis[1];

  gradient->matrix = (MienMatrix){ x, y, -y, x, axis[0], axis[1] };
  return (MienPaint){ .gradient = gradient };
}

/* A player strokes before it transforms, where a scene does so after. */
static MienPath *
make_outline(const Player *player, const MienKeyedLayer *layer, const MienPath *path)
{
  MienPath *outline = mien_path_new();
  double pen = evaluate_one(player, &layer->pen);

  if (pen > 0)
    mien_path_add_stroke(outline, mien_path_view(path), pen, FALSE, 0.1);
  return outline;
}

static void
draw_path(const Player *player, const MienKeyedLayer *layer, gboolean erases)
{
  g_autoptr(MienPath) path = mien_layer_make_path(layer, player->time);
  MienMatrix matrix = place(player, layer->bone);
  MienGradient gradient;
  MienStyle style = mien_style(make_paint(player, layer, &gradient),
                               evaluate_one(player, &layer->opacity) / MIEN_WHOLE,
                               evaluate_one(player, &layer->pen), layer->form.is_filled);

  style.is_even_odd = layer->form.is_even_odd;
  if (!style.filled) {
    MienPath *outline = make_outline(player, layer, path);

    mien_path_free(path);
    path = outline;
    style = mien_style_fill(style.paint, style.opacity);
  }
  (erases ? mien_scene_erase : mien_scene_draw)(player->scene, mien_path_view(path), &matrix,
                                                style);
}

static void draw_layers(const Player *player, const GPtrArray *layers, gboolean erases);

static void
draw_clipped(const Player *player, const MienKeyedLayer *group)
{
  for (guint i = 0; i < group->matte->len; i++) {
    const MienKeyedLayer *clip = group->matte->pdata[i];

    if (evaluate_one(player, &clip->opacity) == 0)
      continue;

    g_autoptr(MienPath) path = mien_layer_make_path(clip, player->time);
    MienMatrix matrix = place(player, clip->bone);
    MienStyle style = { .filled = clip->form.is_filled,
                        .pen = (float)evaluate_one(player, &clip->pen),
                        .is_even_odd = clip->form.is_even_odd };
    g_autoptr(MienPath) merged =
        style.pen > 0 ? mien_merge_fill_and_stroke(mien_path_view(path), &style) : NULL;
    guint index = mien_scene_begin_clip(player->scene, mien_path_view(merged ? merged : path),
                                        &matrix, style.is_even_odd);

    draw_layers(player, group->children, FALSE);
    mien_scene_end_group(player->scene, index);
  }
}

static void
draw_layers(const Player *player, const GPtrArray *layers, gboolean erases)
{
  for (guint i = 0; i < layers->len; i++) {
    const MienKeyedLayer *layer = layers->pdata[i];
    double opacity = evaluate_one(player, &layer->opacity) / MIEN_WHOLE;

    if (opacity == 0)
      continue;
    if (!layer->children) {
      draw_path(player, layer, erases);
      continue;
    }

    guint group = mien_scene_begin_group(player->scene, opacity);
    if (layer->form.is_clipped) {
      draw_clipped(player, layer);
    } else {
      draw_layers(player, layer->children, FALSE);
      draw_layers(player, layer->matte, TRUE);
    }
    mien_scene_end_group(player->scene, group);
  }
}

MienImage *
replay_draw(const MienTimeline *timeline, double time, int side)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  double scale = side / timeline->side;

  mien_scene_begin_frame(scene, side, side);
  draw_layers(&(Player){ scene, time, { .xx = scale, .yy = scale } }, timeline->layers, FALSE);
  mien_scene_end_frame(scene);
  return mien_pixel_sink_render(scene, 1, NULL);
}

double
replay_difference(const MienImage *a, const MienImage *b)
{
  gsize size = g_bytes_get_size(a->pixels);
  const guint8 *first = mien_image_pixel(a, 0, 0);
  const guint8 *second = mien_image_pixel(b, 0, 0);
  gint64 sum = 0;

  for (gsize i = 0; i < size; i++) {
    int difference = i % 4 == 3 ? 255 * (first[i] - second[i])
                                : first[i] * first[i | 3] - second[i] * second[i | 3];

    sum += ABS(difference);
  }
  return (double)sum / 255 / (double)size;
}
