#include "bodies/mark/vector.h"

#include "bodies/mark/limb-pose.h"
#include "face/color-spec.h"
#include "face/part-draw.h"

/* Farther than any art on the skin may reach. */
#define CUT_REACH (4 * MIEN_BOX)
/* The opacity of a coat where lines or a drawing must show through it. */
#define SHEER_COAT 0.45
/* On a soft body, what is in front casts a shadow this dark. It drops by a share of its height in
 * the box, and so stays inside that. */
#define SHADOW_OPACITY 0.42
#define SHADOW_DROP 0.034
#define NO_GROUP G_MAXUINT

typedef void (*PartFunc)(const MienVectorPainter *painter, const MienPlacedPart *placed);

MienPaint
mien_vector_tint(const MienVectorPainter *painter, MienColor color)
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
MienPaint
mien_vector_tone(const MienVectorPainter *painter, MienTone tone)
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
rim_of_tone(const MienVectorPainter *painter, MienTone tone)
{
  double share = tone == MIEN_TONE_HAIR ? mien_lerp(0.4, 1, painter->inks->sheen) : 1;

  return tone == MIEN_TONE_INNER ? 0 : share * painter->figure->outline_pen;
}

static double
pen_of_part(const MienVectorPainter *painter, const MienPart *part)
{
  return mien_max(part->pen, painter->figure->pixel);
}

static void
draw_part(const MienVectorPainter *painter, const MienPlacedPart *placed)
{
  const MienPart *part = placed->part;
  MienPathView path = mien_path_view(part->path);
  MienPaint paint = mien_vector_tone(painter, part->tone);
  double fill = fill_of_tone(painter->inks, part->tone);

  if (part->has_color) {
    mien_scene_draw(painter->scene, path, &placed->to_scene,
                    mien_part_style(part, mien_part_paint(part), placed->opacity));
    return;
  }
  if (part->pen > 0) {
    mien_scene_draw(painter->scene, path, &placed->to_scene,
                    mien_style_stroke(paint, placed->opacity, pen_of_part(painter, part)));
    return;
  }

  MienStyle rim = mien_style_stroke(paint, placed->opacity, rim_of_tone(painter, part->tone));
  /* One node for an opaque fill and its rim keeps the path out of an SVG file a second time. */
  rim.filled = fill >= 1;
  rim.is_even_odd = part->is_even_odd;
  if (!rim.filled)
    mien_scene_draw(painter->scene, path, &placed->to_scene,
                    mien_part_style(part, paint, placed->opacity * fill));
  mien_scene_draw(painter->scene, path, &placed->to_scene, rim);
}

static void
erase_under_part(const MienVectorPainter *painter, const MienPlacedPart *placed)
{
  const MienPart *part = placed->part;

  if (!part->has_color && !mien_part_is_clipped(part) && part->pen <= 0 &&
      part->tone != MIEN_TONE_INNER && fill_of_tone(painter->inks, part->tone) < 1)
    mien_scene_erase(
        painter->scene, mien_path_view(part->path), &placed->to_scene,
        mien_part_style(part, painter->body, placed->opacity * painter->inks->line_art));
}

/* While its shape comes or goes, a part follows the blended bounds and tucks in behind the face. */
static MienMatrix
follow_morph(const MienVectorPainter *painter, const MienShape *shape, double weight)
{
  MienBox own = shape->bounds;
  MienBox now = painter->figure->bounds;
  double tuck = shape->is_drawing ? 1 : mien_lerp(0.5, 1, weight);
  MienMatrix matrix =
      mien_matrix_scale(MIEN_IDENTITY, (now.right - now.left) / (own.right - own.left),
                        (now.bottom - now.top) / (own.bottom - own.top), mien_box_centre(own));

  return mien_matrix_scale(matrix, tuck, tuck, painter->figure->seat.centre);
}

static MienMatrix
follow_face(const MienVectorPainter *painter, const MienShape *shape)
{
  MienPoint centre = mien_box_centre(shape->snout);
  double scale = 1 / shape->seat.eye_radius * MIEN_SNOUT_SCALE;
  MienMatrix to_eye_radii = { scale, 0, 0, scale, -scale * centre.x, -scale * centre.y };

  return mien_matrix_then(to_eye_radii, mien_features_snout_frame(&painter->figure->features));
}

gboolean
mien_vector_place_part(const MienVectorPainter *painter, MienShare share, const MienPart *part,
                       MienPlacedPart *placed)
{
  const MienMarkFrame *frame = painter->frame;
  const MienShape *shape = share.item;
  gboolean is_snout = part->layer == MIEN_LAYER_SNOUT;
  /* A drawing fades as a whole. */
  double presence = shape->is_drawing && !is_snout ? 1 : mien_smoothstep(0.4, 1, share.weight);

  if (presence <= 0 || (part->is_fine && !frame->optics.shows_detail))
    return FALSE;

  MienMatrix matrix =
      is_snout ? follow_face(painter, shape) : follow_morph(painter, shape, share.weight);
  if (part->moves_with)
    matrix = mien_matrix_then(
        mien_limb_pose(part->moves_with, shape, painter->figure, &painter->frame->values), matrix);
  if (part->is_under_hat) {
    const MienMatrix *crown = &painter->figure->anchors[MIEN_ANCHOR_CROWN];
    double size = mien_smoothstep(0.8, 0, painter->figure->hat);

    matrix = mien_matrix_scale(matrix, size, size, mien_point(crown->x0, crown->y0));
  }
  *placed =
      (MienPlacedPart){ part, mien_matrix_then(matrix, painter->to_scene),
                        presence * part->opacity * (is_snout ? frame->values.face.has.snout : 1) };
  return TRUE;
}

/* Of a drawing, this visits only the snout. */
static void
visit_parts(const MienVectorPainter *painter, MienLayer layer, PartFunc visit)
{
  const MienMarkFrame *frame = painter->frame;

  for (guint i = 0; i < mien_crossfade_count(frame->shapes, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);
    const MienShape *shape = share.item;
    MienOpenGroups groups = { .scene = painter->scene };
    MienPlacedPart placed;

    if (shape->is_drawing && layer != MIEN_LAYER_SNOUT)
      continue;
    for (guint j = 0; j < shape->part_count; j++) {
      const MienPart *part = &shape->parts[j];

      if (part->layer != layer || !mien_vector_place_part(painter, share, part, &placed))
        continue;
      /* An eraser cuts the group that it is in, which must be the caller's. */
      if (visit != erase_under_part)
        mien_groups_enter(&groups, part, &placed.to_scene);
      visit(painter, &placed);
    }
    mien_groups_leave(&groups);
  }
}

static MienPathView
outline_of(const MienVectorPainter *painter)
{
  return mien_figure_outline(painter->frame, mien_scene_scratch(painter->scene));
}

/* Light from the top left, and shade towards the far edge. */
void
mien_vector_draw_relief(const MienVectorPainter *painter, MienPathView path,
                        const MienMatrix *to_scene, MienStyle style, MienRelief relief)
{
  MienBox box = relief.box;
  MienPoint light =
      mien_point(mien_lerp(box.left, box.right, 0.36), mien_lerp(box.top, box.bottom, 0.24));
  double height = box.bottom - box.top;
  double span = mien_max(box.right - box.left, height);
  guint32 shade = mien_color_pack(relief.shade) & 0xffffff00;

  style.opacity *= (float)painter->inks->relief;
  style.paint = mien_paint_linear(shade, shade | 0xa8, mien_point(light.x, light.y + height * 0.1),
                                  mien_point(light.x + height * 0.22, box.bottom + height * 0.1));
  mien_scene_draw(painter->scene, path, to_scene, style);
  style.paint =
      mien_paint_radial(0xffffff78, 0xffffff00, light, mien_point(light.x + span * 0.46, light.y));
  mien_scene_draw(painter->scene, path, to_scene, style);
}

static MienRelief
relief_of_body(const MienVectorPainter *painter)
{
  return (MienRelief){ painter->figure->bounds, mien_inks_darken(mien_inks_body(painter->inks)) };
}

static void
draw_lit_part(const MienVectorPainter *painter, const MienPlacedPart *placed)
{
  const MienPart *part = placed->part;

  draw_part(painter, placed);
  if (part->pen <= 0 && part->tone != MIEN_TONE_INNER && painter->inks->relief > 0)
    mien_vector_draw_relief(painter, mien_path_view(part->path), &placed->to_scene,
                            mien_part_style(part, painter->body, placed->opacity / 2),
                            relief_of_body(painter));
}

/* A group is only there for its erasers to cut. */
static guint
begin_cut_out(MienScene *scene, gboolean is_cut)
{
  return is_cut ? mien_scene_begin_group(scene, 1) : NO_GROUP;
}

static void
end_cut_out(MienScene *scene, guint group)
{
  if (group != NO_GROUP)
    mien_scene_end_group(scene, group);
}

static void
draw_behind(const MienVectorPainter *painter)
{
  MienScene *scene = painter->scene;
  gboolean is_line_art = painter->inks->line_art > 0;
  guint behind_body = begin_cut_out(scene, is_line_art);
  guint behind_parts = begin_cut_out(scene, is_line_art);

  mien_vector_draw_art(painter, MIEN_DEPTH_BACK);
  mien_vector_draw_arm(painter, &painter->figure->hands[MIEN_LEFT]);
  mien_vector_draw_arm(painter, &painter->figure->hands[MIEN_RIGHT]);
  if (is_line_art)
    visit_parts(painter, MIEN_LAYER_BACK, erase_under_part);
  end_cut_out(scene, behind_parts);

  visit_parts(painter, MIEN_LAYER_BACK, draw_lit_part);
  if (is_line_art)
    mien_scene_erase(scene, outline_of(painter), &painter->to_scene,
                     mien_style_fill(painter->body, painter->inks->line_art));
  end_cut_out(scene, behind_body);
}

/* Glass is clearest at the top, where the light comes in. */
static MienPaint
paint_of_fill(const MienVectorPainter *painter)
{
  if (painter->inks->sheen == 0)
    return painter->body;

  MienColor start = painter->inks->body_start;
  MienPoint direction = mien_point(painter->inks->gradient_x, painter->inks->gradient_y);

  start.alpha *= 1 - 0.7 * painter->inks->sheen;
  return mien_gradient_across(start, painter->inks->body_end, direction, painter->figure->bounds);
}

/* It is measured for one shape, and so is gone before a morph has gone far. */
static void
draw_shade(const MienVectorPainter *painter)
{
  const MienInks *inks = painter->inks;
  MienShare share = mien_crossfade_heaviest(painter->frame->shapes, painter->frame->moment.age);
  const MienShape *shape = share.item;
  double opacity =
      mien_smoothstep(0.96, 1, share.weight) * (1 - inks->line_art) * (1 - inks->relief);

  if (!shape->shade || !painter->frame->optics.shows_detail)
    return;

  MienStyle style = mien_style_fill(mien_vector_tint(painter, inks->shade), opacity);
  style.is_simple = TRUE;
  mien_scene_draw(painter->scene, mien_path_view(shape->shade), &painter->to_scene, style);
}

/* Ends a group, of which only what lies on the body is kept. */
static void
end_on_body(const MienVectorPainter *painter, guint group)
{
  const MienMarkFrame *frame = painter->frame;
  const MienShape *shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age).item;
  /* The box runs against the outline, so that only what is outside that is filled. */
  double far = shape->is_clockwise ? -CUT_REACH : CUT_REACH;
  MienPath *outside = mien_scene_scratch(painter->scene);
  MienPathView outline = mien_figure_outline(frame, outside);

  if (mien_path_view(outside).length == 0)
    mien_path_add(outside, outline, &MIEN_IDENTITY);
  mien_path_add_box(outside, (MienBox){ -far, -CUT_REACH, far, CUT_REACH });
  mien_scene_erase(painter->scene, mien_path_view(outside), &painter->to_scene,
                   mien_style_fill(painter->body, 1));
  mien_scene_end_group(painter->scene, group);
}

static void
draw_coat(const MienVectorPainter *painter, double skin)
{
  double sheer = mien_max(painter->inks->line_art, 1 - skin);
  guint group = mien_scene_begin_inlay(painter->scene, mien_lerp(1, SHEER_COAT, sheer));

  mien_vector_draw_art(painter, MIEN_DEPTH_SKIN);
  end_on_body(painter, group);
}

static void
draw_soft_light(const MienVectorPainter *painter, double skin)
{
  MienRelief relief = relief_of_body(painter);
  MienVectorPainter caster = *painter;
  MienPoint floor = mien_point(0, painter->frame->view.size);

  mien_vector_draw_relief(painter, outline_of(painter), &painter->to_scene,
                          mien_style_fill(painter->body, skin), relief);

  guint group = mien_scene_begin_inlay(painter->scene, SHADOW_OPACITY * painter->inks->relief);
  caster.body = mien_paint_flat(relief.shade);
  caster.stage_to_scene = mien_matrix_scale(painter->stage_to_scene, 1, 1 - SHADOW_DROP, floor);
  mien_vector_draw_silhouettes(&caster);
  end_on_body(painter, group);
}

/* How much of the outline is filled. For a drawing that is none, but in a morph. */
static double
presence_of_skin(const MienMarkFrame *frame)
{
  MienShare share = mien_crossfade_heaviest(frame->shapes, frame->moment.age);

  return ((const MienShape *)share.item)->is_drawing ? mien_smoothstep(0.96, 0.8, share.weight) : 1;
}

static void
draw_skin(const MienVectorPainter *painter)
{
  const MienMarkFrame *frame = painter->frame;
  const MienShape *shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age).item;
  double skin = presence_of_skin(frame);
  MienStyle fill = mien_style_fill(paint_of_fill(painter), skin * painter->inks->fill);

  fill.is_simple = shape->is_simple && mien_crossfade_count(frame->shapes, frame->moment.age) == 1;
  mien_scene_draw(painter->scene, outline_of(painter), &painter->to_scene, fill);
  draw_shade(painter);
  mien_vector_draw_drawings(painter);
  if (mien_figure_has_art(painter->figure, MIEN_DEPTH_SKIN))
    draw_coat(painter, skin);
  if (painter->figure->outline_pen > 0)
    mien_scene_draw(painter->scene, outline_of(painter), &painter->to_scene,
                    mien_style_stroke(painter->body, skin, painter->figure->outline_pen));
  if (painter->inks->relief > 0)
    draw_soft_light(painter, skin);
}

void
mien_vector_draw_body(const MienVectorPainter *painter)
{
  MienScene *scene = painter->scene;
  const MienFeatures *features = &painter->figure->features;
  double shown = painter->frame->optics.shows_features;
  double holes = painter->inks->holes * (1 - painter->frame->values.face.has.colors);
  guint behind_face = begin_cut_out(scene, holes > 0);
  guint behind_parts = begin_cut_out(scene, painter->inks->line_art > 0);

  draw_behind(painter);
  draw_skin(painter);
  if (painter->inks->line_art > 0)
    visit_parts(painter, MIEN_LAYER_FRONT, erase_under_part);
  end_cut_out(scene, behind_parts);

  visit_parts(painter, MIEN_LAYER_FRONT, draw_lit_part);
  if (shown > 0)
    mien_features_draw_blush(features, scene);
  visit_parts(painter, MIEN_LAYER_SNOUT, draw_part);
  /* Each gives way only as the other takes over, so no blend of the two lets the body through. */
  mien_features_draw(features, scene, TRUE, shown * mien_min(4 * holes, 1));
  end_cut_out(scene, behind_face);

  mien_features_draw(features, scene, FALSE, shown * (1 - holes));
}

static void
back_part(const MienVectorPainter *painter, const MienPlacedPart *placed)
{
  const MienPart *part = placed->part;
  double border = painter->border / mien_matrix_magnification(&placed->to_scene);
  MienStyle style = mien_part_style(part, painter->body, placed->opacity);

  style.pen = (float)(2 * border + (part->pen > 0 ? pen_of_part(painter, part) : 0));
  if (part->tone != MIEN_TONE_INNER)
    mien_scene_draw(painter->scene, mien_path_view(part->path), &placed->to_scene, style);
}

/* The whole silhouette in one color. It spreads past the border and drops by shares of a shadow. */
static void
draw_backing(const MienVectorPainter *painter, MienColor color, double spread, double drop)
{
  double shadow =
      MIEN_STICKER_SHADOW * painter->inks->sticker * painter->frame->view.size / MIEN_BOX;
  double unit = mien_matrix_magnification(&painter->to_scene);
  MienVectorPainter backer = *painter;
  guint group = mien_scene_begin_group(painter->scene, color.alpha * painter->inks->sticker);

  color.alpha = 1;
  backer.border = painter->figure->border * unit + spread * shadow;
  backer.to_scene.y0 += drop * shadow;
  backer.stage_to_scene.y0 += drop * shadow;
  backer.body = mien_paint_flat(color);
  mien_scene_draw(painter->scene, outline_of(painter), &backer.to_scene,
                  mien_style(backer.body, 1, 2 * backer.border / unit, TRUE));
  visit_parts(&backer, MIEN_LAYER_BACK, back_part);
  visit_parts(&backer, MIEN_LAYER_FRONT, back_part);
  mien_vector_back_limbs(&backer);
  mien_vector_draw_silhouettes(&backer);
  mien_scene_end_group(painter->scene, group);
}

static void
draw_sticker(const MienVectorPainter *painter)
{
  /* Two faint layers stand in for a blur, which no sink has. */
  draw_backing(painter, (MienColor){ 0.05, 0.05, 0.15, 0.09 }, 0.45, 0.55);
  draw_backing(painter, (MienColor){ 0.05, 0.05, 0.15, 0.14 }, 0.15, 0.35);
  draw_backing(painter, (MienColor){ 1, 1, 1, 1 }, 0, 0);
}

MienVectorPainter
mien_vector_painter_new(const MienMarkFrame *frame, MienFigure *figure, MienScene *scene)
{
  double size = frame->view.size;
  const MienInks *inks = &frame->values.inks;
  MienMatrix box_to_scene = mien_box_mirror(
      frame->is_mirrored, (MienMatrix){ .xx = size / MIEN_BOX, .yy = size / MIEN_BOX });

  figure->features.to_scene = mien_matrix_then(figure->to_box, box_to_scene);
  return (MienVectorPainter){
    .frame = frame,
    .inks = inks,
    .scene = scene,
    .figure = figure,
    .to_scene = figure->features.to_scene,
    .stage_to_scene = mien_matrix_then(figure->stage_to_box, box_to_scene),
    .body = mien_gradient_across(inks->body_start, inks->body_end,
                                 mien_point(inks->gradient_x, inks->gradient_y), figure->bounds),
  };
}

void
mien_vector_paint(const MienMarkFrame *frame, MienScene *scene)
{
  MienOverlayFrame overlay = mien_mark_frame_overlay(frame);
  MienFigure figure;

  mien_figure_init(&figure, frame);

  MienVectorPainter painter = mien_vector_painter_new(frame, &figure, scene);
  mien_overlay_draw_dials(&overlay, scene);
  if (painter.inks->sticker > 0)
    draw_sticker(&painter);
  mien_vector_draw_body(&painter);
  mien_vector_draw_art(&painter, MIEN_DEPTH_FRONT);
  mien_vector_draw_hand(&painter, &figure.hands[MIEN_LEFT]);
  mien_vector_draw_hand(&painter, &figure.hands[MIEN_RIGHT]);
  mien_vector_draw_art(&painter, MIEN_DEPTH_TOP);
  mien_overlay_draw_effects(&overlay, scene);
}
