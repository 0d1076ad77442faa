#include "bodies/mark/frame.h"

#include "bodies/mark/hand.h"
#include "face/color-spec.h"

/* The line round a hand that is in front of the body, in the units of art. */
#define HAND_EDGE 1.5
#define COAT_IN_LINE_ART 0.35

static const MienColor GLOVE = MIEN_GLOVE_COLOR;
static const MienColor CUFF = MIEN_COLOR_HEX(0xf08c00);

typedef struct {
  const MienMarkFrame *frame;
  const MienInks *inks;
  MienScene *scene;
  const MienFigure *figure;
  MienMatrix to_scene, stage_to_scene; /* from the shape's units, and from the stage */
  MienPaint body;
  const MienStyle *backing; /* of the layer of a sticker that is being drawn, or NULL */
} Painter;

/* A part as one frame shows it. */
typedef struct {
  const MienPart *part;
  MienMatrix to_scene;
  double opacity;
} PlacedPart;

typedef void (*PartFunc)(const Painter *painter, const PlacedPart *placed);

/* While a sticker's backing is drawn, everything is in its color and grown by its pen. */
static void
draw(const Painter *painter, MienPathView path, const MienMatrix *to_scene, MienStyle style)
{
  if (painter->backing) {
    style.paint = painter->backing->paint;
    style.pen += painter->backing->pen * (float)(mien_matrix_magnification(&painter->to_scene) /
                                                 mien_matrix_magnification(to_scene));
  }
  mien_scene_draw(painter->scene, path, to_scene, style);
}

/* The body's paint, gradient and all, with its middle color moved to another. */
static MienPaint
tinted(const Painter *painter, MienColor color)
{
  MienColor middle = mien_inks_body(painter->inks);
  MienPaint paint = painter->body;
  guint32 *stops[] = { &paint.start_color, &paint.end_color };

  for (gsize i = 0; i < G_N_ELEMENTS(stops); i++) {
    MienColor stop = mien_color_unpack(*stops[i]);

    *stops[i] = mien_color_pack((MienColor){ stop.red + color.red - middle.red,
                                             stop.green + color.green - middle.green,
                                             stop.blue + color.blue - middle.blue, stop.alpha });
  }
  return paint;
}

/* In line art, hair is the body's own ink. */
static MienPaint
paint_of_tone(const Painter *painter, MienTone tone)
{
  const MienInks *inks = painter->inks;
  MienPaint paint = painter->body;

  if (tone == MIEN_TONE_HAIR) {
    paint.start_color = mien_color_pack(
        mien_color_mix(inks->hair, mien_color_unpack(paint.start_color), inks->line_art));
    paint.end_color = mien_color_pack(
        mien_color_mix(inks->hair, mien_color_unpack(paint.end_color), inks->line_art));
  }
  return tone == MIEN_TONE_BODY || tone == MIEN_TONE_HAIR
             ? paint
             : mien_paint_flat(mien_inks_tone(inks, tone));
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

  return tone == MIEN_TONE_INNER ? 0 : share * painter->figure->outline_pen;
}

static double
pen_of_part(const Painter *painter, const MienPart *part)
{
  return fmax(part->pen, painter->figure->pixel);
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
  MienBox now = painter->figure->bounds;
  double tuck = mien_lerp(0.5, 1, weight);
  MienMatrix matrix =
      mien_matrix_scale(MIEN_IDENTITY, (now.right - now.left) / (own.right - own.left),
                        (now.bottom - now.top) / (own.bottom - own.top), mien_box_centre(own));

  return mien_matrix_scale(matrix, tuck, tuck, painter->figure->seat.centre);
}

static MienMatrix
follow_face(const Painter *painter, const MienShape *shape)
{
  MienPoint centre = mien_box_centre(shape->snout);
  double scale = 1 / shape->seat.eye_radius * MIEN_SNOUT_SCALE;
  MienMatrix to_eye_radii = { scale, 0, 0, scale, -scale * centre.x, -scale * centre.y };

  return mien_matrix_then(to_eye_radii, mien_features_snout_frame(&painter->figure->features));
}

static void
visit_parts(const Painter *painter, MienLayer layer, PartFunc visit)
{
  const MienMarkFrame *frame = painter->frame;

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
      if (part->is_arm)
        matrix =
            mien_matrix_then(painter->figure->hands[mien_arm_side(shape, part)].own_arm, matrix);
      if (part->is_under_hat) {
        const MienMatrix *crown = &painter->figure->anchors[MIEN_ANCHOR_CROWN];
        double size = mien_smoothstep(0.8, 0, painter->figure->hat);

        matrix = mien_matrix_scale(matrix, size, size, mien_point(crown->x0, crown->y0));
      }

      PlacedPart placed = { part, mien_matrix_then(matrix, painter->to_scene),
                            presence * (is_snout ? frame->values.face.cute_blend : 1) };

      visit(painter, &placed);
    }
  }
}

static MienPathView
outline_of(const Painter *painter)
{
  return mien_figure_outline(painter->frame, mien_scene_scratch(painter->scene));
}

static void
draw_piece(gpointer data, const MienPlacedPiece *placed)
{
  const Painter *painter = data;
  const MienPiece *piece = placed->piece;
  MienMatrix to_scene = mien_matrix_then(placed->to_stage, painter->stage_to_scene);
  double pixel =
      painter->figure->pixel * placed->size / mien_matrix_magnification(&placed->to_stage);
  MienPath *path = mien_scene_scratch(painter->scene);
  double pen = mien_piece_add_path(piece, placed->periods,
                                   mien_piece_presence(piece, placed->periods), pixel, path);
  MienColor color = piece->has_color ? piece->color : mien_inks_tone(painter->inks, piece->tone);

  if (piece->tone == MIEN_TONE_BODY && !piece->has_color)
    color = mien_inks_body(painter->inks);
  draw(painter, mien_path_view(path), &to_scene,
       (MienStyle){ mien_paint_flat(color), (float)placed->opacity, (float)pen, piece->is_filled });
}

static void
draw_art(const Painter *painter, MienDepth depth)
{
  mien_figure_visit_art(painter->figure, painter->frame, depth, draw_piece, (gpointer)painter);
}

/* Beside the body an arm is in its shade. In front, it is as light as the body, and has an edge. */
static MienPaint
paint_of_arm(const Painter *painter, const MienHand *hand)
{
  const MienInks *inks = painter->inks;
  MienColor front = mien_color_mix(mien_color_mix(mien_inks_body(inks), inks->lit, 0.5), inks->hair,
                                   1 - painter->frame->optics.shows_detail);

  return tinted(painter, mien_color_mix(mien_color_mix(inks->shade, front, hand->inside),
                                        mien_inks_body(inks), inks->line_art));
}

static void
draw_arm(const Painter *painter, const MienHand *hand, double share, MienPaint paint, double edge)
{
  double unit = mien_matrix_magnification(&hand->frame);
  double pen = mien_lerp(MIEN_ARM_PEN * unit * (1 - 0.2 * hand->inside),
                         1.3 * painter->figure->outline_pen, painter->inks->line_art);
  MienPath *path = mien_scene_scratch(painter->scene);

  if (hand->arm_size <= 0 || share <= 0)
    return;
  mien_hand_add_arm(hand, share, path);
  draw(painter, mien_path_view(path), &painter->stage_to_scene,
       mien_style_stroke(
           paint, 1, fmax((pen + 2 * edge * unit) * hand->arm_size, 1.1 * painter->figure->pixel)));
}

/* On the stage, where the body's gradient is. */
static void
draw_on_hand(const Painter *painter, const MienHand *hand,
             void (*add)(const MienHand *, MienPath *), MienStyle style)
{
  MienMatrix to_stage =
      mien_matrix_then((MienMatrix){ .xx = hand->size, .yy = hand->size }, hand->frame);
  MienPath *path = mien_scene_scratch(painter->scene);

  if (hand->size <= 0 || style.pen <= 0)
    return;
  add(hand, path);
  mien_path_transform(path, 0, &to_stage);
  style.pen *= (float)mien_matrix_magnification(&to_stage);
  draw(painter, mien_path_view(path), &painter->stage_to_scene, style);
}

static void
draw_hand(const Painter *painter, const MienHand *hand)
{
  gboolean is_detailed = painter->frame->optics.shows_detail;
  double edge = HAND_EDGE * hand->inside * is_detailed * (1 - painter->inks->line_art);
  MienPaint ink = mien_paint_flat(painter->inks->hair);
  MienPaint skin = paint_of_arm(painter, hand);

  if (edge > 0) {
    draw_arm(painter, hand, hand->inside, ink, edge);
    draw_on_hand(painter, hand, mien_hand_add_path,
                 (MienStyle){ ink, 1, (float)(MIEN_FINGER_PEN + 2 * edge), TRUE });
  }
  draw_arm(painter, hand, hand->inside, skin, 0);
  draw_on_hand(painter, hand, mien_hand_add_cuff,
               mien_style_stroke(mien_paint_flat(CUFF), 1, 5 * hand->glove * is_detailed));
  skin.start_color =
      mien_color_pack(mien_color_mix(mien_color_unpack(skin.start_color), GLOVE, hand->glove));
  skin.end_color =
      mien_color_pack(mien_color_mix(mien_color_unpack(skin.end_color), GLOVE, hand->glove));
  draw_on_hand(painter, hand, mien_hand_add_path, (MienStyle){ skin, 1, MIEN_FINGER_PEN, TRUE });
  draw_on_hand(painter, hand, mien_hand_add_creases, mien_style_stroke(ink, 1, edge));
}

static void
draw_behind(const Painter *painter)
{
  draw_art(painter, MIEN_DEPTH_BACK);
  for (const MienHand *hand = painter->figure->hands; hand < painter->figure->hands + 2; hand++)
    draw_arm(painter, hand, 1, paint_of_arm(painter, hand), 0);
}

static void
draw_before(const Painter *painter)
{
  draw_art(painter, MIEN_DEPTH_FRONT);
  draw_hand(painter, &painter->figure->hands[MIEN_LEFT]);
  draw_hand(painter, &painter->figure->hands[MIEN_RIGHT]);
  draw_art(painter, MIEN_DEPTH_TOP);
}

static void
draw_back_parts(const Painter *painter)
{
  guint group = mien_scene_begin_group(painter->scene, 1);

  draw_behind(painter);
  visit_parts(painter, MIEN_LAYER_BACK, draw_part);
  if (painter->inks->line_art > 0)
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
  return mien_gradient_across(start, painter->inks->body_end, direction, painter->figure->bounds);
}

/* Light from the top left, and shade towards the far edge. */
static void
draw_relief(const Painter *painter, MienPathView path, const MienMatrix *to_scene, double opacity)
{
  MienBox box = painter->figure->bounds;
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

/* It is measured for one shape, and so is gone before a morph has gone far. */
static void
draw_shade(const Painter *painter)
{
  const MienInks *inks = painter->inks;
  MienShare share = mien_crossfade_heaviest(painter->frame->shapes, painter->frame->moment.age);
  const MienShape *shape = share.item;
  double opacity =
      mien_smoothstep(0.96, 1, share.weight) * (1 - inks->line_art) * (1 - inks->relief);

  if (shape->shade && painter->frame->optics.shows_detail)
    draw(painter, mien_path_view(shape->shade), &painter->to_scene,
         mien_style_fill(tinted(painter, inks->shade), opacity));
}

static void
draw_coat(const Painter *painter)
{
  const MienMarkFrame *frame = painter->frame;
  const MienShape *shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age).item;
  /* The box runs against the outline, so that only what is outside that is filled. */
  double far = shape->is_clockwise ? -2 * MIEN_BOX : 2 * MIEN_BOX;
  guint group = mien_scene_begin_group(painter->scene,
                                       mien_lerp(1, COAT_IN_LINE_ART, painter->inks->line_art));

  draw_art(painter, MIEN_DEPTH_SKIN);

  MienPath *outside = mien_scene_scratch(painter->scene);
  MienPathView outline = mien_figure_outline(frame, outside);
  if (mien_path_view(outside).length == 0)
    mien_path_add(outside, outline, &MIEN_IDENTITY);
  mien_path_add_box(outside, (MienBox){ -far, -2 * MIEN_BOX, far, 2 * MIEN_BOX });
  mien_scene_erase(painter->scene, mien_path_view(outside), &painter->to_scene,
                   mien_style_fill(painter->body, 1));
  mien_scene_end_group(painter->scene, group);
}

static void
draw_skin(const Painter *painter)
{
  mien_scene_draw(painter->scene, outline_of(painter), &painter->to_scene,
                  mien_style_fill(paint_of_fill(painter), painter->inks->fill));
  draw_shade(painter);
  if (painter->figure->has_coat)
    draw_coat(painter);
  mien_scene_draw(painter->scene, outline_of(painter), &painter->to_scene,
                  mien_style_stroke(painter->body, 1, painter->figure->outline_pen));
  draw_relief(painter, outline_of(painter), &painter->to_scene, 1);
}

static void
draw_body(const Painter *painter)
{
  MienScene *scene = painter->scene;
  guint group = mien_scene_begin_group(scene, 1);

  draw_back_parts(painter);
  draw_skin(painter);
  if (painter->inks->line_art > 0)
    visit_parts(painter, MIEN_LAYER_FRONT, erase_under_part);
  mien_scene_end_group(scene, group);

  visit_parts(painter, MIEN_LAYER_FRONT, draw_front_part);
}

static void
back_part(const Painter *painter, const PlacedPart *placed)
{
  const MienPart *part = placed->part;
  MienStyle style = { .opacity = (float)placed->opacity, .filled = part->pen <= 0 };

  style.pen = style.filled ? 0 : (float)pen_of_part(painter, part);
  if (part->tone != MIEN_TONE_INNER)
    draw(painter, mien_path_view(part->path), &placed->to_scene, style);
}

/* The whole silhouette in one color, grown by a border and moved down. */
static void
draw_backing(const Painter *painter, MienColor color, double border, double drop)
{
  Painter backer = *painter;
  guint group = mien_scene_begin_group(painter->scene, color.alpha * painter->inks->sticker);

  color.alpha = 1;
  backer.backing = &(MienStyle){ mien_paint_flat(color), 1, (float)(2 * border), TRUE };
  backer.to_scene.y0 += drop;
  backer.stage_to_scene.y0 += drop;
  mien_scene_draw(painter->scene, outline_of(painter), &backer.to_scene, *backer.backing);
  draw_behind(&backer);
  draw_before(&backer);
  visit_parts(&backer, MIEN_LAYER_BACK, back_part);
  visit_parts(&backer, MIEN_LAYER_FRONT, back_part);
  mien_scene_end_group(painter->scene, group);
}

static void
draw_sticker(const Painter *painter)
{
  double unit = painter->frame->view.size / MIEN_BOX;
  double shadow = MIEN_STICKER_SHADOW * painter->inks->sticker;
  double spread = shadow / mien_matrix_magnification(&painter->figure->to_box);

  /* Two faint layers stand in for a blur, which no sink has. */
  draw_backing(painter, (MienColor){ 0.05, 0.05, 0.15, 0.09 },
               painter->figure->border + 0.45 * spread, 0.55 * shadow * unit);
  draw_backing(painter, (MienColor){ 0.05, 0.05, 0.15, 0.14 },
               painter->figure->border + 0.15 * spread, 0.35 * shadow * unit);
  draw_backing(painter, (MienColor){ 1, 1, 1, 1 }, painter->figure->border, 0);
}

static void
draw_character(const Painter *painter)
{
  const MienInks *inks = painter->inks;
  const MienFeatures *features = &painter->figure->features;
  double shown = painter->frame->optics.shows_features;
  double holes = inks->holes * (1 - painter->frame->values.face.cute_blend);
  guint group = mien_scene_begin_group(painter->scene, 1);

  draw_body(painter);
  mien_features_draw_blush(features, painter->scene);
  visit_parts(painter, MIEN_LAYER_SNOUT, draw_part);
  /* Each gives way only as the other takes over, so no blend of the two lets the body through. */
  mien_features_draw(features, painter->scene, TRUE, shown * fmin(4 * holes, 1));
  mien_scene_end_group(painter->scene, group);

  mien_features_draw(features, painter->scene, FALSE, shown * (1 - holes));
  draw_before(painter);
}

void
mien_vector_paint(const MienMarkFrame *frame, MienScene *scene)
{
  double size = frame->view.size;
  const MienInks *inks = &frame->values.inks;
  MienMatrix box_to_scene = mien_box_mirror(
      frame->is_mirrored, (MienMatrix){ .xx = size / MIEN_BOX, .yy = size / MIEN_BOX });
  MienFigure figure;

  mien_figure_init(&figure, frame);
  figure.features.to_scene = mien_matrix_then(figure.to_box, box_to_scene);

  Painter painter = {
    .frame = frame,
    .inks = inks,
    .scene = scene,
    .figure = &figure,
    .to_scene = figure.features.to_scene,
    .stage_to_scene = mien_matrix_then(figure.stage_to_box, box_to_scene),
    .body = mien_gradient_across(inks->body_start, inks->body_end,
                                 mien_point(inks->gradient_x, inks->gradient_y), figure.bounds),
  };
  MienOverlayFrame overlay = mien_mark_frame_overlay(frame);
  mien_overlay_draw_dials(&overlay, scene);
  if (inks->sticker > 0)
    draw_sticker(&painter);
  draw_character(&painter);
  mien_overlay_draw_effects(&overlay, scene);
}
