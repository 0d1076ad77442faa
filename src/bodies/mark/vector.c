#include "bodies/mark/frame.h"

#include "bodies/mark/figure.h"
#include "face/color-spec.h"

typedef struct {
  const MienMarkFrame *frame;
  const MienInks *inks;
  MienScene *scene;
  MienFigure figure;
  MienFeatures features;
  MienMatrix to_scene; /* from the shape's units */
  MienPaint body;
  MienStyle backing; /* of the layer of a sticker that is being drawn */
} Painter;

/* A part as one frame shows it. */
typedef struct {
  const MienPart *part;
  MienMatrix to_scene;
  double opacity;
} PlacedPart;

typedef void (*PartFunc)(const Painter *painter, const PlacedPart *placed);

/* In line art, hair is the body's own ink, gradient and all. */
static MienPaint
hair_paint(const Painter *painter)
{
  const MienInks *inks = painter->inks;
  MienPaint paint = painter->body;

  paint.start_color = mien_color_pack(
      mien_color_mix(inks->hair, mien_color_unpack(paint.start_color), inks->line_art));
  paint.end_color = mien_color_pack(
      mien_color_mix(inks->hair, mien_color_unpack(paint.end_color), inks->line_art));
  return paint;
}

static MienPaint
paint_of_tone(const Painter *painter, MienTone tone)
{
  const MienInks *inks = painter->inks;

  switch (tone) {
  case MIEN_TONE_INNER:
    return mien_paint_flat(inks->inner);
  case MIEN_TONE_HAIR:
    return hair_paint(painter);
  case MIEN_TONE_LEAF:
    return mien_paint_flat(inks->leaf);
  default:
    return painter->body;
  }
}

static double
fill_of_tone(const MienInks *inks, MienTone tone)
{
  switch (tone) {
  case MIEN_TONE_INNER:
    return mien_lerp(1, 0.62, inks->line_art);
  case MIEN_TONE_HAIR:
    return mien_lerp(1, 0.62, inks->sheen);
  case MIEN_TONE_LEAF:
    return mien_lerp(1, 0.34, inks->line_art);
  default:
    return inks->fill;
  }
}

/* Solid hair needs no line round it to be seen, and a whole one would clog its gaps. */
static double
rim_of_tone(const Painter *painter, MienTone tone)
{
  double share = tone == MIEN_TONE_HAIR ? mien_lerp(0.4, 1, painter->inks->sheen) : 1;

  return tone == MIEN_TONE_INNER ? 0 : share * painter->figure.rim;
}

static double
pen_of_part(const Painter *painter, const MienPart *part)
{
  return fmax(part->pen, painter->figure.pixel);
}

static void
draw_part(const Painter *painter, const PlacedPart *placed)
{
  const MienPart *part = placed->part;
  MienPathView path = mien_path_view(part->path);
  MienPaint paint = paint_of_tone(painter, part->tone);
  double fill = fill_of_tone(painter->inks, part->tone);

  if (part->pen > 0) {
    mien_scene_draw(painter->scene, path, &placed->to_scene,
                    mien_style_stroke(paint, placed->opacity, pen_of_part(painter, part)));
    return;
  }

  MienStyle rim = mien_style_stroke(paint, placed->opacity, rim_of_tone(painter, part->tone));
  /* One node for an opaque fill and its rim keeps the path out of an SVG file a second time. */
  rim.filled = fill >= 1;
  if (!rim.filled)
    mien_scene_draw(painter->scene, path, &placed->to_scene,
                    mien_style_fill(paint, placed->opacity * fill));
  mien_scene_draw(painter->scene, path, &placed->to_scene, rim);
}

static void
erase_under_part(const Painter *painter, const PlacedPart *placed)
{
  const MienPart *part = placed->part;

  if (part->pen <= 0 && part->tone != MIEN_TONE_INNER &&
      fill_of_tone(painter->inks, part->tone) < 1)
    mien_scene_erase(painter->scene, mien_path_view(part->path), &placed->to_scene,
                     mien_style_fill(painter->body, placed->opacity * painter->inks->line_art));
}

/* While its shape comes or goes, a part follows the blended bounds and tucks in behind the face. */
static MienMatrix
follow_morph(const Painter *painter, const MienShape *shape, double weight)
{
  MienBox own = shape->bounds;
  MienBox now = painter->figure.bounds;
  double tuck = mien_lerp(0.5, 1, weight);
  MienMatrix matrix =
      mien_matrix_scale(MIEN_IDENTITY, (now.right - now.left) / (own.right - own.left),
                        (now.bottom - now.top) / (own.bottom - own.top), mien_box_centre(own));

  return mien_matrix_scale(matrix, tuck, tuck, painter->figure.seat.centre);
}

static MienMatrix
follow_face(const Painter *painter, const MienShape *shape)
{
  MienPoint centre = mien_box_centre(shape->snout);
  double scale = 1 / shape->seat.eye_radius;
  MienMatrix to_eye_radii = { scale, 0, 0, scale, -scale * centre.x, -scale * centre.y };

  return mien_matrix_then(to_eye_radii, mien_features_snout_frame(&painter->features));
}

/* Returns how many parts there were. `visit` may be NULL, to count them. */
static guint
visit_parts(const Painter *painter, MienLayer layer, PartFunc visit)
{
  const MienMarkFrame *frame = painter->frame;
  guint count = 0;

  for (guint i = 0; i < mien_crossfade_count(frame->shapes, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);
    const MienShape *shape = share.item;
    double presence = mien_smoothstep(0.4, 1, share.weight);

    for (guint j = 0; j < shape->part_count; j++) {
      const MienPart *part = &shape->parts[j];

      if (presence <= 0 || part->layer != layer || (part->is_fine && !frame->optics.shows_detail))
        continue;

      gboolean is_snout = layer == MIEN_LAYER_SNOUT;
      MienMatrix matrix =
          is_snout ? follow_face(painter, shape) : follow_morph(painter, shape, share.weight);
      PlacedPart placed = { part, mien_matrix_then(matrix, painter->to_scene),
                            presence * (is_snout ? frame->values.face.cute_blend : 1) };

      if (visit)
        visit(painter, &placed);
      count++;
    }
  }
  return count;
}

static MienPathView
outline_of(const Painter *painter)
{
  return mien_figure_outline(painter->frame, mien_scene_scratch(painter->scene));
}

static void
draw_back_parts(const Painter *painter)
{
  guint group = mien_scene_begin_group(painter->scene, 1);

  if (visit_parts(painter, MIEN_LAYER_BACK, draw_part) > 0 && painter->inks->line_art > 0)
    mien_scene_erase(painter->scene, outline_of(painter), &painter->to_scene,
                     mien_style_fill(painter->body, painter->inks->line_art));
  mien_scene_end_group(painter->scene, group);
}

/* Glass is clearest at the top, where the light comes in. */
static MienPaint
paint_of_fill(const Painter *painter)
{
  MienColor start = painter->inks->body_start;
  MienPoint direction = mien_point(painter->inks->gradient_x, painter->inks->gradient_y);

  start.alpha *= 1 - 0.7 * painter->inks->sheen;
  return mien_gradient_across(start, painter->inks->body_end, direction, painter->figure.bounds);
}

/* Light from the top left, and shade towards the far edge. */
static void
draw_relief(const Painter *painter, MienPathView path, const MienMatrix *to_scene, double opacity)
{
  MienBox box = painter->figure.bounds;
  MienPoint light =
      mien_point(mien_lerp(box.left, box.right, 0.36), mien_lerp(box.top, box.bottom, 0.24));
  double span = fmax(box.right - box.left, box.bottom - box.top);
  guint32 shade =
      mien_color_pack(mien_color_mix(painter->inks->hair, (MienColor){ .alpha = 1 }, 0.15));
  MienPaint dark = { shade & 0xffffff00, (shade & 0xffffff00) | 0xa8,
                     mien_point(light.x, light.y + span * 0.1),
                     mien_point(light.x + span * 0.22, box.bottom + span * 0.1), FALSE };
  MienPaint bright = { 0xffffff78, 0xffffff00, light, mien_point(light.x + span * 0.46, light.y),
                       TRUE };

  opacity *= painter->inks->relief;
  mien_scene_draw(painter->scene, path, to_scene, mien_style_fill(dark, opacity));
  mien_scene_draw(painter->scene, path, to_scene, mien_style_fill(bright, opacity));
}

static void
draw_front_part(const Painter *painter, const PlacedPart *placed)
{
  draw_part(painter, placed);
  if (placed->part->pen <= 0 && placed->part->tone != MIEN_TONE_INNER)
    draw_relief(painter, mien_path_view(placed->part->path), &placed->to_scene,
                placed->opacity / 2);
}

static MienPathView
hands_of(const Painter *painter)
{
  MienPath *path = mien_scene_scratch(painter->scene);

  mien_hands_add_path(painter->figure.hands, path);
  return mien_path_view(path);
}

static void
draw_skin(const Painter *painter, MienPathView path)
{
  mien_scene_draw(painter->scene, path, &painter->to_scene,
                  mien_style_fill(paint_of_fill(painter), painter->inks->fill));
  mien_scene_draw(painter->scene, path, &painter->to_scene,
                  mien_style_stroke(painter->body, 1, painter->figure.rim));
  draw_relief(painter, path, &painter->to_scene, 1);
}

static void
draw_body(const Painter *painter)
{
  MienScene *scene = painter->scene;
  guint group = mien_scene_begin_group(scene, 1);

  draw_back_parts(painter);

  draw_skin(painter, outline_of(painter));
  draw_skin(painter, hands_of(painter));
  if (painter->inks->line_art > 0)
    visit_parts(painter, MIEN_LAYER_FRONT, erase_under_part);
  mien_scene_end_group(scene, group);

  visit_parts(painter, MIEN_LAYER_FRONT, draw_front_part);
}

static void
back_part(const Painter *painter, const PlacedPart *placed)
{
  MienStyle style = painter->backing;

  if (placed->part->tone == MIEN_TONE_INNER)
    return;
  style.filled = placed->part->pen <= 0;
  style.pen += style.filled ? 0 : (float)pen_of_part(painter, placed->part);
  style.opacity = (float)placed->opacity;
  mien_scene_draw(painter->scene, mien_path_view(placed->part->path), &placed->to_scene, style);
}

/* The whole silhouette in one color, grown by a border and moved down. */
static void
draw_backing(const Painter *painter, MienColor color, double border, double drop)
{
  Painter backer = *painter;
  guint group = mien_scene_begin_group(painter->scene, color.alpha * painter->inks->sticker);

  color.alpha = 1;
  backer.backing = (MienStyle){ mien_paint_flat(color), 1, (float)(2 * border), TRUE };
  backer.to_scene.y0 += drop;
  mien_scene_draw(painter->scene, outline_of(painter), &backer.to_scene, backer.backing);
  mien_scene_draw(painter->scene, hands_of(painter), &backer.to_scene, backer.backing);
  visit_parts(&backer, MIEN_LAYER_BACK, back_part);
  visit_parts(&backer, MIEN_LAYER_FRONT, back_part);
  mien_scene_end_group(painter->scene, group);
}

static void
draw_sticker(const Painter *painter)
{
  double unit = painter->frame->view.size / MIEN_BOX;
  double shadow = MIEN_STICKER_SHADOW * painter->inks->sticker;
  double spread = shadow / mien_matrix_magnification(&painter->figure.to_box);

  /* Two faint layers stand in for a blur, which no sink has. */
  draw_backing(painter, (MienColor){ 0.05, 0.05, 0.15, 0.09 },
               painter->figure.border + 0.45 * spread, 0.55 * shadow * unit);
  draw_backing(painter, (MienColor){ 0.05, 0.05, 0.15, 0.14 },
               painter->figure.border + 0.15 * spread, 0.35 * shadow * unit);
  draw_backing(painter, (MienColor){ 1, 1, 1, 1 }, painter->figure.border, 0);
}

static void
draw_character(const Painter *painter)
{
  const MienInks *inks = painter->inks;
  double shown = painter->frame->optics.shows_features;
  double holes = inks->holes * (1 - painter->frame->values.face.cute_blend);
  guint group = mien_scene_begin_group(painter->scene, 1);

  draw_body(painter);
  if (painter->frame->optics.shows_detail)
    mien_features_draw_blush(&painter->features, painter->scene, mien_paint_flat(inks->blush));
  visit_parts(painter, MIEN_LAYER_SNOUT, draw_part);
  /* Each gives way only as the other takes over, so no blend of the two lets the body through. */
  mien_features_draw(&painter->features, painter->scene, mien_scene_erase, painter->body,
                     shown * fmin(4 * holes, 1));
  mien_scene_end_group(painter->scene, group);

  mien_features_draw(&painter->features, painter->scene, mien_scene_draw,
                     mien_paint_flat(inks->face), shown * (1 - holes));
}

void
mien_vector_paint(const MienMarkFrame *frame, MienScene *scene)
{
  double size = frame->view.size;
  const MienFaceValues *face = &frame->values.face;
  const MienInks *inks = &frame->values.inks;
  MienMatrix box_to_scene = { .xx = size / MIEN_BOX, .yy = size / MIEN_BOX };
  Painter painter = { .frame = frame, .inks = inks, .scene = scene };

  painter.figure = mien_figure_new(frame);
  painter.to_scene =
      mien_matrix_then(painter.figure.to_box, mien_box_mirror(frame->is_mirrored, box_to_scene));
  painter.body =
      mien_gradient_across(inks->body_start, inks->body_end,
                           mien_point(inks->gradient_x, inks->gradient_y), painter.figure.bounds);
  painter.features = (MienFeatures){
    .values = face,
    .plate = mien_plate_new(painter.figure.seat, face->turn, face->tilt),
    .snout_height = painter.figure.snout_height,
    .least_pen = painter.figure.pixel,
    .shows_brows = frame->optics.shows_detail,
    .shows_nose = frame->optics.shows_nose,
    .noses = frame->noses,
    .age = frame->moment.age,
    .to_scene = painter.to_scene,
  };

  MienOverlayFrame overlay = mien_mark_frame_overlay(frame);
  mien_overlay_draw_dials(&overlay, scene);
  if (inks->sticker > 0)
    draw_sticker(&painter);
  draw_character(&painter);
  mien_overlay_draw_effects(&overlay, scene);
}
