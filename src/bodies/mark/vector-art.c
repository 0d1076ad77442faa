/* Hands, props, accessories and coats, in every finish. */
#include "bodies/mark/hand.h"
#include "bodies/mark/pixel-grid.h"
#include "bodies/mark/vector.h"

/* The line round a hand that is in front of the body, in the units of art. */
#define HAND_EDGE 1.5
/* The lightness under which a hand on a drawing has a pale edge, and that edge's. */
#define DARK_HAND 0.42
#define PALE_EDGE 0.7
/* In line art: the pen of hands and art, as a share of the body's, and the least in the box's
 * units. */
#define PEN_SHARE 0.75
#define LEAST_PEN 2.1
/* How much of its color is left inside the line round a piece. */
#define OUTLINE_WASH 0.3
#define GLASS_WASH 0.6
/* On a grid, art moves as a sprite does. */
#define FRAMES_A_PERIOD 8

static const MienColor GLOVE = MIEN_GLOVE_COLOR;
static const MienColor CUFF = MIEN_CUFF_COLOR;
static const MienColor WHITE = MIEN_COLOR_HEX(0xffffff);

/* These are in the scene's units. */
static double
least_pen(const MienVectorPainter *painter)
{
  return painter->frame->optics.pixel * painter->frame->view.size / MIEN_BOX;
}

static double
line_pen(const MienVectorPainter *painter)
{
  double pen =
      mien_max(PEN_SHARE * painter->inks->rim, LEAST_PEN) * painter->figure->stage_to_box.xx;

  return mien_max(pen * painter->frame->view.size / MIEN_BOX, least_pen(painter));
}

/* Opaque, so that it hides the lines behind it. Glass is frosted, and small art needs its color. */
static MienColor
wash(const MienVectorPainter *painter, MienColor color)
{
  const MienInks *inks = painter->inks;
  double strength = mien_lerp(OUTLINE_WASH, GLASS_WASH, inks->sheen);

  return mien_color_mix(mien_color_mix(inks->page, WHITE, inks->sheen), color,
                        mien_lerp(strength, 1, 0.7 * painter->frame->optics.smallness));
}

/* Art. */

/* Returns its style, with the path in the scene's units. */
static MienStyle
add_piece(const MienVectorPainter *painter, const MienPlacedPiece *placed, MienPath *path)
{
  const MienPiece *piece = placed->piece;
  const MienKeys *turn = &piece->tracks[MIEN_TRACK_KIND_TURN];
  MienPiece upright;
  MienMatrix to_scene = mien_matrix_then(placed->to_stage, painter->stage_to_scene);
  double side = painter->frame->view.size;
  double periods = placed->periods;
  gboolean is_on_lens = painter->lenses && piece->anchor >= MIEN_ANCHOR_LEFT_EYE &&
                        piece->anchor <= MIEN_ANCHOR_BRIDGE;

  if (is_on_lens) {
    to_scene = mien_matrix_then((MienMatrix){ .xx = placed->size, .yy = placed->size },
                                painter->lenses[piece->anchor - MIEN_ANCHOR_LEFT_EYE]);
  } else if (painter->is_on_grid) {
    to_scene.x0 = mien_snap_to_grid(to_scene.x0, side);
    to_scene.y0 = mien_snap_to_grid(to_scene.y0, side);
  }
  if (painter->is_on_grid)
    periods = floor(periods * FRAMES_A_PERIOD) / FRAMES_A_PERIOD;
  /* A slight slant only makes steps in every edge. */
  if (painter->is_on_grid && turn->count == 1 && fabsf(turn->keys[0]) < 10) {
    upright = *piece;
    upright.tracks[MIEN_TRACK_KIND_TURN].count = 0;
    piece = &upright;
  }

  double unit = mien_matrix_magnification(&to_scene);
  double pen;
  MienMatrix pose = mien_piece_pose(piece, periods, mien_piece_presence(piece, periods),
                                    least_pen(painter) * placed->size / unit, &pen);
  MienColor color = piece->has_color                ? piece->color
                    : piece->tone == MIEN_TONE_BODY ? mien_inks_body(painter->inks)
                                                    : mien_inks_tone(painter->inks, piece->tone);

  /* A rim that spills into a second cell would cover the eye. */
  if (is_on_lens && pen * unit > 1)
    pen = round(pen * unit - 0.3) / unit;
  to_scene = mien_matrix_then(pose, to_scene);
  mien_path_add(path, mien_path_view(piece->path), &to_scene);
  return mien_style(mien_paint_flat(color), placed->opacity, pen * unit, piece->is_filled);
}

/* The first subpath stands for the rest, so that a row of dots is as small as a dot. */
static MienBox
bounds_of_first(MienPathView path, MienStyle style)
{
  MienPathView first = path;

  mien_path_next_subpath(&path, &first);
  return mien_style_bounds(&style, first);
}

static double
girth_of(MienBox box)
{
  return mien_min(box.right - box.left, box.bottom - box.top);
}

/* The pieces of one depth, as they are drawn. */
typedef struct {
  const MienVectorPainter *painter;
  /* The last piece that lay on no other, on which the next may lie. */
  MienBox ground;
  MienColor ground_color;
  float ground_pen;
} Layer;

/* How a piece lies on the ground, each from 0 to 1. */
typedef struct {
  double detail;  /* it is within it */
  double filling; /* it nearly fills it, and so the ground is its outline */
} Overlap;

static Overlap
find_overlap(const Layer *layer, MienBox box)
{
  double unit = mien_matrix_magnification(&layer->painter->stage_to_scene);
  MienBox ground = layer->ground;
  double least = mien_min(mien_min(box.left - ground.left, ground.right - box.right),
                          mien_min(box.top - ground.top, ground.bottom - box.bottom));
  double most = mien_max(mien_max(box.left - ground.left, ground.right - box.right),
                         mien_max(box.top - ground.top, ground.bottom - box.bottom));
  double detail = mien_smoothstep(-1.5 * unit, -0.5 * unit, least);

  return (Overlap){ detail, detail * mien_smoothstep(3.5 * unit, 2.5 * unit, most) };
}

/* A piece that is thick enough becomes a wash inside a line. Any other is a line itself, in its own
 * color if that can be seen. Returns the color of its middle. */
static MienColor
draw_as_line_art(const Layer *layer, MienPathView path, MienStyle style, Overlap overlap)
{
  const MienVectorPainter *painter = layer->painter;
  const MienInks *inks = painter->inks;
  MienColor own = mien_color_unpack(style.paint.start_color);
  double pen = line_pen(painter);
  double thickness = style.filled ? 0.7 * girth_of(bounds_of_first(path, style)) : style.pen;
  double hollow = mien_smoothstep(1.9 * pen, 2.1 * pen, thickness);
  MienColor behind = mien_color_mix(inks->page, layer->ground_color, overlap.detail);
  double seen =
      mien_max(mien_smoothstep(1.2, 1.4, mien_color_contrast(own, behind)), overlap.filling);
  MienColor ink =
      mien_color_mix(mien_inks_body(inks), own, seen * mien_max(1 - hollow, inks->sheen));
  MienColor inside = mien_color_mix(ink, wash(painter, own), hollow);
  double edge = inks->line_art * hollow * pen * (1 - 0.35 * overlap.detail) * (1 - overlap.filling);
  MienStyle line = style;

  /* A highlight that turns into ink would blot what it lies on. */
  style.pen =
      (float)mien_lerp(style.pen, mien_min(style.pen, mien_max(0.6 * pen, least_pen(painter))),
                       inks->line_art * overlap.detail * (1 - seen) * (1 - hollow));
  line.paint = mien_paint_flat(mien_color_mix(own, ink, inks->line_art));
  line.pen += (float)edge;
  if (edge > 0)
    mien_scene_draw(painter->scene, path, &MIEN_IDENTITY, line);

  style.paint = mien_paint_flat(mien_color_mix(own, inside, inks->line_art));
  style.pen -= (float)edge;
  mien_scene_draw(painter->scene, path, &MIEN_IDENTITY, style);
  /* A fill cannot shrink, so the inner half of its line goes on top. */
  if (style.pen < 0)
    mien_scene_draw(painter->scene, path, &MIEN_IDENTITY,
                    mien_style_stroke(line.paint, line.opacity * mien_min(-4 * style.pen / pen, 1),
                                      mien_max(-style.pen, least_pen(painter))));
  return inside;
}

static void
draw_piece(gpointer data, const MienPlacedPiece *placed)
{
  Layer *layer = data;
  const MienVectorPainter *painter = layer->painter;
  MienPath *scratch = mien_scene_scratch(painter->scene);
  MienStyle style = add_piece(painter, placed, scratch);
  MienPathView path = mien_path_view(scratch);

  /* In a flat finish it makes no difference what a piece lies on. */
  if (!painter->is_on_grid && painter->inks->line_art <= 0 && painter->inks->relief <= 0) {
    mien_scene_draw(painter->scene, path, &MIEN_IDENTITY, style);
    return;
  }

  MienColor color = mien_color_unpack(style.paint.start_color);
  MienBox box = mien_style_bounds(&style, path);
  Overlap overlap = find_overlap(layer, box);
  gboolean is_coat = placed->piece->depth == MIEN_DEPTH_SKIN;

  /* An outline of under a cell would be specks, so it is covered. */
  if (painter->is_on_grid && overlap.filling > 0.5 && layer->ground_pen < style.pen + 1.5)
    style.pen = fmaxf(layer->ground_pen, style.pen);
  if (painter->inks->line_art > 0 && !is_coat)
    color = draw_as_line_art(layer, path, style, overlap);
  else
    mien_scene_draw(painter->scene, path, &MIEN_IDENTITY, style);
  if (painter->inks->relief > 0 && !is_coat)
    mien_vector_draw_relief(painter, path, &MIEN_IDENTITY, style,
                            (MienRelief){ box, mien_inks_darken(color) });
  if (overlap.detail < 0.5 || overlap.filling > 0.5)
    *layer = (Layer){ painter, box, color, style.pen };
}

void
mien_vector_draw_art(const MienVectorPainter *painter, MienDepth depth)
{
  Layer layer = { .painter = painter };

  mien_figure_visit_art(painter->figure, painter->frame, depth, draw_piece, &layer);
}

/* Hands. They are drawn on the stage, where the body's gradient is. */

typedef void (*AddFunc)(const MienHand *hand, MienPath *path);

/* From the units of art round a hand. */
static MienMatrix
hand_to_stage(const MienHand *hand)
{
  return mien_matrix_then((MienMatrix){ .xx = hand->size, .yy = hand->size }, hand->frame);
}

static MienPaint
mix_paint(MienPaint paint, MienColor color, double amount)
{
  if (amount == 0)
    return paint;
  paint.start_color =
      mien_color_pack(mien_color_mix(mien_color_unpack(paint.start_color), color, amount));
  paint.end_color =
      mien_color_pack(mien_color_mix(mien_color_unpack(paint.end_color), color, amount));
  return paint;
}

/* Beside the body an arm is in its shade. In front, it is as light as the body, and has an edge. */
static MienPaint
paint_of_arm(const MienVectorPainter *painter, const MienHand *hand)
{
  const MienInks *inks = painter->inks;
  MienColor body = mien_inks_body(inks);
  MienColor front = mien_color_mix(body, inks->lit, 0.5);
  MienColor color =
      mien_color_mix(mien_color_mix(inks->shade, body, inks->relief / 2), front, hand->inside);

  if (mien_hand_model(hand))
    color = mien_hand_model(hand)->sleeve;
  return mien_vector_tint(painter, mien_color_mix(color, body, inks->line_art));
}

/* In line art, an arm is one stroke of the body's pen. */
static double
pen_of_arm(const MienVectorPainter *painter, const MienHand *hand)
{
  double pen = MIEN_ARM_PEN * mien_matrix_magnification(&hand->frame) * (1 - 0.2 * hand->inside);

  /* A stamped hand needs a wrist to be told from its arm. */
  if (painter->is_on_grid && !painter->frame->optics.shows_detail)
    return 0.7 * pen;
  return mien_lerp(pen, mien_max(1.1 * painter->figure->outline_pen, 0.34 * pen),
                   painter->inks->line_art);
}

/* A hand and its arm share one light, so that no seam shows at the wrist. */
static void
draw_limb(const MienVectorPainter *painter, const MienHand *hand, const MienPath *path,
          MienStyle style, gboolean is_lit)
{
  mien_scene_draw(painter->scene, mien_path_view(path), &painter->stage_to_scene, style);
  if (is_lit && painter->inks->relief > 0) {
    MienRelief relief = { MIEN_BOX_EMPTY,
                          mien_inks_darken(mien_color_unpack(style.paint.end_color)) };

    mien_box_add(&relief.box, mien_point(hand->frame.x0, hand->frame.y0),
                 MIEN_HAND_RADIUS * mien_matrix_magnification(&hand->frame));
    mien_box_add(&relief.box, mien_point_lerp(hand->shoulder, hand->wrist, hand->glove), 0);
    style.opacity *= 0.65F;
    mien_vector_draw_relief(painter, mien_path_view(path), &painter->stage_to_scene, style, relief);
  }
}

static void
draw_on_arm(const MienVectorPainter *painter, const MienHand *hand, double share, MienStyle style,
            gboolean is_lit)
{
  MienPath *path = mien_scene_scratch(painter->scene);

  if (hand->arm_size <= 0 || share <= 0)
    return;
  mien_hand_add_arm(hand, share, path);
  style.pen = (float)mien_max(style.pen * hand->arm_size, 1.1 * painter->figure->pixel);
  draw_limb(painter, hand, path, style, is_lit);
}

/* The pen is in the units of art. */
static void
draw_on_hand(const MienVectorPainter *painter, const MienHand *hand, AddFunc add, MienStyle style,
             gboolean is_lit)
{
  MienMatrix to_stage = hand_to_stage(hand);
  MienPath *path = mien_scene_scratch(painter->scene);

  if (hand->size <= 0 || style.pen <= 0)
    return;
  add(hand, path);
  mien_path_transform(path, 0, &to_stage);
  style.pen *= (float)mien_matrix_magnification(&to_stage);
  draw_limb(painter, hand, path, style, is_lit);
}

void
mien_vector_draw_arm(const MienVectorPainter *painter, const MienHand *hand)
{
  /* One that is wholly in front is drawn again there, and would hide this. */
  if (hand->arm_size > 0 && hand->inside < 1)
    draw_on_arm(painter, hand, 1,
                mien_style_stroke(paint_of_arm(painter, hand), 1, pen_of_arm(painter, hand)), TRUE);
}

static MienStyle
style_of_hand(MienPaint paint, double growth)
{
  return mien_style(paint, 1, MIEN_FINGER_PEN + 2 * growth, TRUE);
}

/* On a drawing a hand may lie over any color, its own included, so a dark one has a pale edge. */
static MienColor
color_of_edge(const MienInks *inks, const MienHand *hand)
{
  if (hand->edge <= 0)
    return inks->hair;

  MienColor skin = mien_hand_model(hand) ? mien_hand_model(hand)->hand : mien_inks_body(inks);
  MienLch lch = mien_color_to_lch(skin);
  MienColor edge = lch.lightness < DARK_HAND
                       ? mien_color_from_lch((MienLch){ PALE_EDGE, 0.7 * lch.chroma, lch.hue })
                       : mien_inks_darken(skin);

  return mien_color_mix(inks->hair, edge, hand->edge);
}

void
mien_vector_draw_hand(const MienVectorPainter *painter, const MienHand *hand)
{
  if (hand->size <= 0 && hand->arm_size <= 0)
    return;

  const MienInks *inks = painter->inks;
  gboolean is_detailed = painter->frame->optics.shows_detail;
  double unit = mien_matrix_magnification(&hand->frame);
  double to_scene = unit * mien_matrix_magnification(&painter->stage_to_scene);
  /* A small hand has no room inside a line. */
  double hollow = inks->line_art * is_detailed;
  double edge = mien_max(HAND_EDGE, painter->is_on_grid / to_scene) *
                mien_max(hand->inside, hand->edge * (1 - hand->glove)) * is_detailed *
                (1 - inks->line_art) * (1 - 0.55 * inks->relief);
  double line = hollow * line_pen(painter) / to_scene / mien_max(hand->size, 1);
  MienPaint ink = mix_paint(painter->body, color_of_edge(inks, hand), 1 - inks->line_art);
  MienPaint skin = paint_of_arm(painter, hand);
  double arm_pen = pen_of_arm(painter, hand);

  if (edge > 0)
    draw_on_arm(painter, hand, hand->inside, mien_style_stroke(ink, 1, arm_pen + 2 * edge * unit),
                FALSE);
  if (edge + line > 0)
    draw_on_hand(painter, hand, mien_hand_add_path, style_of_hand(ink, edge + 0.7 * line), FALSE);
  draw_on_arm(painter, hand, hand->inside, mien_style_stroke(skin, 1, arm_pen), TRUE);
  draw_on_hand(painter, hand, mien_hand_add_cuff,
               mien_style_stroke(mix_paint(ink, CUFF, 1 - inks->line_art), 1,
                                 mien_lerp(5, 3.6, inks->line_art) * hand->glove * is_detailed),
               FALSE);

  if (mien_hand_model(hand))
    skin = mix_paint(skin, mien_hand_model(hand)->hand, 1 - inks->line_art);
  skin = mix_paint(skin, mien_color_mix(inks->page, mien_inks_body(inks), inks->fill), hollow);
  draw_on_hand(painter, hand, mien_hand_add_path,
               style_of_hand(mix_paint(skin, GLOVE, hand->glove), -0.3 * line), TRUE);
  draw_on_hand(painter, hand, mien_hand_add_creases, mien_style_stroke(ink, 1, edge + 0.6 * line),
               FALSE);
}

/* Silhouettes. */

/* What is coming or going has less of a border, or that would appear all at once. */
static double
border_at_size(const MienVectorPainter *painter, double size)
{
  return painter->border * mien_smoothstep(0, 0.5, size);
}

/* A strip from the face out to something, in which no gap can open. */
static void
draw_web(const MienVectorPainter *painter, MienPoint to, double width, double size)
{
  MienPoint face = mien_matrix_apply(&painter->to_scene, painter->figure->seat.centre);
  MienPoint end = mien_point_lerp(face, to, mien_smoothstep(0, 0.5, size));
  double half = painter->frame->view.size / 2;
  double room = half - mien_max(fabs(end.x - half), fabs(end.y - half));
  double radius = width / 2 + border_at_size(painter, size);
  MienPath *path = mien_scene_scratch(painter->scene);

  mien_path_move_to(path, face);
  mien_path_line_to(path, end);
  mien_scene_draw(painter->scene, mien_path_view(path), &MIEN_IDENTITY,
                  mien_style_stroke(painter->body, 1, 2 * mien_min(radius, room)));
}

static void
draw_piece_silhouette(gpointer data, const MienPlacedPiece *placed)
{
  const MienVectorPainter *painter = data;
  MienScene *scene = painter->scene;
  MienPath *path = mien_scene_scratch(scene);
  MienStyle style = add_piece(painter, placed, path);
  double size = placed->size * mien_piece_presence(placed->piece, placed->periods);
  MienBox box = bounds_of_first(mien_path_view(path), style);

  style.paint = painter->body;
  style.pen += (float)(2 * border_at_size(painter, size));
  /* A sticker has no hole under an arch, such as that of headphones. */
  style.filled |= painter->border > 0;
  mien_scene_draw(scene, mien_path_view(path), &MIEN_IDENTITY, style);
  if (painter->border > 0)
    draw_web(painter, mien_box_centre(box), 0.36 * girth_of(box), size);
}

static void
draw_hand_silhouette(const MienVectorPainter *painter, const MienHand *hand)
{
  double unit = mien_matrix_magnification(&hand->frame);
  double stage = mien_matrix_magnification(&painter->stage_to_scene);
  double arm_border = border_at_size(painter, hand->arm_size) / mien_max(hand->arm_size, 1e-3);
  double hand_border = border_at_size(painter, hand->size) / mien_max(hand->size, 1e-3);

  draw_on_arm(
      painter, hand, painter->border > 0 ? 1 : hand->inside,
      mien_style_stroke(painter->body, 1, pen_of_arm(painter, hand) + 2 * arm_border / stage),
      FALSE);
  draw_on_hand(painter, hand, mien_hand_add_path,
               style_of_hand(painter->body, hand_border / stage / unit), FALSE);
  /* It is as wide as the fingers reach, so that the border does not dip between them. */
  if (painter->border > 0 && hand->size > 0)
    draw_web(
        painter,
        mien_matrix_apply(&painter->stage_to_scene, mien_point(hand->frame.x0, hand->frame.y0)),
        mien_lerp(1.2, 1.75, hand->open) * MIEN_HAND_RADIUS * unit * stage * hand->size,
        hand->size);
}

void
mien_vector_draw_silhouettes(const MienVectorPainter *painter)
{
  const MienFigure *figure = painter->figure;
  gpointer data = (gpointer)painter;

  if (painter->border > 0)
    mien_figure_visit_art(figure, painter->frame, MIEN_DEPTH_BACK, draw_piece_silhouette, data);
  mien_figure_visit_art(figure, painter->frame, MIEN_DEPTH_FRONT, draw_piece_silhouette, data);
  mien_figure_visit_art(figure, painter->frame, MIEN_DEPTH_TOP, draw_piece_silhouette, data);
  draw_hand_silhouette(painter, &figure->hands[MIEN_LEFT]);
  draw_hand_silhouette(painter, &figure->hands[MIEN_RIGHT]);
}
