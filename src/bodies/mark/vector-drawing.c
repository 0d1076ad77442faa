/* A drawing in each finish: in its own colors, as lines, lit, and as the silhouette behind it. */
#include "bodies/mark/vector.h"
#include "face/part-draw.h"
#include "face/shape-contours.h"
#include "face/silhouette.h"

/* A contour's share of the body's pen. A drawing has many, and closer together. */
#define CONTOUR_PEN 0.64
/* Under this contrast with the page a line is lost, and from the next on it is clear. */
#define LOST_CONTRAST 1.3
#define CLEAR_CONTRAST 1.9
#define LIGHTENING 0.62
#define RELIEF_OPACITY 0.62
/* In cells. A line from the first width up is widened to the second, so that it stays unbroken. */
#define FINEST_ON_GRID 0.3
#define LEAST_PEN_ON_GRID 0.9

static const MienLayer LAYERS[] = { MIEN_LAYER_BACK, MIEN_LAYER_FRONT };

typedef struct {
  const MienVectorPainter *painter;
  MienShare share;
  MienOpenGroups groups;
  guint erasable[MIEN_MOST_CONTOURS]; /* open groups, each of which a contour will erase and end */
  guint erasable_count;
} Pass;

typedef void (*PassFunc)(Pass *pass, const MienPlacedPart *placed);

/* In a morph it fades in over the blended outline, and is whole before that has faded out. */
static double
presence_of(MienShare share)
{
  return mien_smoothstep(0.35, 0.8, share.weight);
}

static void
visit_parts(Pass *pass, PassFunc visit)
{
  const MienShape *shape = pass->share.item;
  MienPlacedPart placed;

  pass->groups.scene = pass->painter->scene;
  for (gsize layer = 0; layer < G_N_ELEMENTS(LAYERS); layer++) {
    for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
      if (part->layer == LAYERS[layer] &&
          mien_vector_place_part(pass->painter, pass->share, part, &placed))
        visit(pass, &placed);
    }
  }
  mien_groups_leave(&pass->groups);
}

static guint32
recolor(guint32 own, guint32 other, double amount)
{
  guint32 mixed =
      mien_color_pack(mien_color_mix(mien_color_unpack(own), mien_color_unpack(other), amount));

  return (mixed & 0xffffff00) | (own & 0xff) * (other & 0xff) / 255;
}

static MienPaint
paint_of_part(const Pass *pass, const MienPart *part)
{
  const MienShape *shape = pass->share.item;
  double amount = pass->painter->inks->recolor;
  MienPaint paint = pass->painter->body;

  if (!part->has_color)
    return mien_vector_tone(pass->painter, part->tone);
  if (!shape->is_one_color || amount <= 0)
    return mien_part_paint(part);
  paint.start_color = recolor(part->color, paint.start_color, amount);
  paint.end_color = recolor(part->color, paint.end_color, amount);
  return paint;
}

static MienColor
color_of_paint(const MienPaint *paint)
{
  MienGradient storage;

  return mien_gradient_mean(mien_paint_gradient(paint, &storage));
}

/* A thin line of a drawing's own fades as it would in any viewer. Widened, hair and hatching would
 * clog. */
static MienStyle
style_of_part(const Pass *pass, const MienPlacedPart *placed, MienPaint paint)
{
  const MienPart *part = placed->part;
  double pixel = pass->painter->figure->pixel;
  MienStyle style = mien_part_style(part, paint, placed->opacity);

  if (part->pen > 0 && !part->has_color)
    style.pen = (float)fmax(part->pen, pixel);
  else if (pass->painter->is_on_grid && part->pen > FINEST_ON_GRID * pixel)
    style.pen = (float)fmax(part->pen, LEAST_PEN_ON_GRID * pixel);
  return style;
}

static void
draw_in_groups(Pass *pass, const MienPlacedPart *placed, MienStyle style)
{
  mien_groups_enter(&pass->groups, placed->part, &placed->to_scene);
  mien_scene_draw(pass->painter->scene, mien_path_view(placed->part->path), &placed->to_scene,
                  style);
}

/* All parts share one light, and each hides the lit ones under it, so none is lit twice. */
static void
draw_colored(Pass *pass, const MienPlacedPart *placed)
{
  const MienVectorPainter *painter = pass->painter;
  MienStyle style = style_of_part(pass, placed, paint_of_part(pass, placed->part));

  draw_in_groups(pass, placed, style);
  if (painter->inks->relief <= 0 || !mien_part_is_opaque(placed->part))
    return;

  MienRelief relief = { painter->figure->bounds, mien_inks_darken(color_of_paint(&style.paint)) };
  style.opacity *= (float)RELIEF_OPACITY;
  mien_vector_draw_relief(painter, mien_path_view(placed->part->path), &placed->to_scene, style,
                          relief);
}

/* A line that the page would hide is lightened on a dark one, and takes the body's ink on a light
 * one. A slim pale fill is a highlight, which must not turn dark. */
static MienPaint
paint_of_line(const Pass *pass, const MienPart *part)
{
  const MienInks *inks = pass->painter->inks;
  MienPaint paint = paint_of_part(pass, part);
  MienColor color = color_of_paint(&paint);
  double lost =
      mien_smoothstep(CLEAR_CONTRAST, LOST_CONTRAST, mien_color_contrast(color, inks->page));

  if (lost <= 0 || !mien_part_is_opaque(part))
    return paint;
  if (inks->page.green < 0.5)
    return mien_paint_flat(mien_color_mix(color, (MienColor){ 1, 1, 1, 1 }, LIGHTENING * lost));
  if (part->contour || part->pen > 0)
    return mien_paint_flat(mien_color_mix(color, mien_inks_body(inks), lost));
  return paint;
}

/* Strokes and slim fills are lines already. A broad area hides those behind it, and leaves its
 * edge. The lighter tone, as on any body, has none. */
static void
draw_as_line(Pass *pass, const MienPlacedPart *placed)
{
  const MienPart *part = placed->part;
  const MienFigure *figure = pass->painter->figure;
  MienScene *scene = pass->painter->scene;
  MienPaint paint = paint_of_line(pass, part);
  gboolean is_backing = !part->has_color && part->tone == MIEN_TONE_INNER;

  if (!part->contour) {
    if (!is_backing)
      draw_in_groups(pass, placed, style_of_part(pass, placed, paint));
    return;
  }

  mien_groups_leave(&pass->groups);
  mien_scene_erase(scene, mien_path_view(part->contour), &placed->to_scene,
                   mien_style_fill(paint, 1));
  mien_scene_end_group(scene, pass->erasable[--pass->erasable_count]);
  if (!is_backing)
    mien_scene_draw(scene, mien_path_view(part->contour), &placed->to_scene,
                    mien_style_stroke(paint, placed->opacity,
                                      fmax(CONTOUR_PEN * figure->outline_pen, figure->pixel)));
}

static void
begin_erasable(Pass *pass, const MienPlacedPart *placed)
{
  if (placed->part->contour)
    pass->erasable[pass->erasable_count++] = mien_scene_begin_group(pass->painter->scene, 1);
}

/* A clip would cut the border off, so a contour, which is cut already, takes the part's place. */
static void
draw_border(Pass *pass, const MienPlacedPart *placed, MienStyle style, double border)
{
  const MienPath *contour = placed->part->contour;

  style.pen += (float)(2 * border / mien_matrix_magnification(&placed->to_scene));
  if (!contour) {
    draw_in_groups(pass, placed, style);
    return;
  }
  mien_groups_leave(&pass->groups);
  mien_scene_draw(pass->painter->scene, mien_path_view(contour), &placed->to_scene, style);
}

/* It follows every edge, so that holes and gaps show too. */
static void
draw_keyline(Pass *pass, const MienPlacedPart *placed)
{
  const MienVectorPainter *painter = pass->painter;
  MienColor color = painter->inks->keyline;

  if (!mien_part_is_opaque(placed->part))
    return;
  color.alpha = 1;

  MienStyle style = style_of_part(pass, placed, mien_paint_flat(color));
  style.filled = FALSE;
  draw_border(pass, placed, style, painter->figure->keyline * painter->frame->view.size / MIEN_BOX);
}

static gboolean
is_loose(const MienPart *part)
{
  return (MIEN_LOOSE_ROLES & 1U << part->role) != 0;
}

static void
back_limb(Pass *pass, const MienPlacedPart *placed)
{
  if (is_loose(placed->part) && placed->opacity > 0)
    draw_border(pass, placed,
                mien_part_style(placed->part, pass->painter->body, presence_of(pass->share)),
                pass->painter->border);
}

static void
add_limb_footprint(Pass *pass, const MienPlacedPart *placed)
{
  const MienPart *part = placed->part;

  if (is_loose(part) && (part->contour || !mien_part_is_clipped(part)))
    mien_scene_add_footprint(
        pass->painter->scene, mien_path_view(part->contour ? part->contour : part->path),
        &placed->to_scene, mien_part_style(part, pass->painter->body, placed->opacity));
}

static void
draw_pass(Pass *pass, double opacity, PassFunc draw)
{
  if (opacity <= 0)
    return;

  guint group = mien_scene_begin_inlay(pass->painter->scene, opacity);
  if (draw == draw_as_line)
    visit_parts(pass, begin_erasable);
  visit_parts(pass, draw);
  mien_scene_end_group(pass->painter->scene, group);
}

/* Colors and lines fade as wholes, which keeps every eraser opaque. An SVG or PDF file would draw
 * a group once more for each translucent one, and these are nested. */
static void
draw_drawing(Pass *pass)
{
  const MienVectorPainter *painter = pass->painter;
  const MienInks *inks = painter->inks;
  const MienShape *shape = pass->share.item;
  double presence = presence_of(pass->share);

  draw_pass(pass, presence * (painter->figure->keyline > 0), draw_keyline);
  draw_pass(pass, presence * inks->fill, draw_colored);
  draw_pass(pass, presence * inks->line_art, draw_as_line);
  mien_scene_add_footprint(painter->scene, mien_path_view(shape->outline), &painter->to_scene,
                           mien_style_fill(painter->body, presence));
  visit_parts(pass, add_limb_footprint);
}

static void
visit_drawings(const MienVectorPainter *painter, void (*visit)(Pass *pass))
{
  const MienMarkFrame *frame = painter->frame;

  for (guint i = 0; i < mien_crossfade_count(frame->shapes, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);

    if (((const MienShape *)share.item)->is_drawing && presence_of(share) > 0)
      visit(&(Pass){ .painter = painter, .share = share });
  }
}

void
mien_vector_draw_drawings(const MienVectorPainter *painter)
{
  visit_drawings(painter, draw_drawing);
}

static void
back_limbs(Pass *pass)
{
  visit_parts(pass, back_limb);
}

void
mien_vector_back_limbs(const MienVectorPainter *painter)
{
  visit_drawings(painter, back_limbs);
}
