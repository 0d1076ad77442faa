#include "overlay/overlay.h"

#include "face/catalog.h"
#include "face/inks.h"
#include "face/shape-measure.h"
#include "face/state.h"
#include "overlay/dial-art.h"

/* The pen of a typical face at a line weight of 1, in a dial's units. The face's own would swell
 * with each breath, and differ between the shapes of one list. */
#define PEN 3.0
#define SMALL_PEN_GROWTH 0.45
/* A pixel at 16 px. A wider pen would leave no room for the body. */
#define WIDEST_PEN 6.25
#define COARSE_PIXEL 2.2

/* Between these sizes in pixels, the dial shrinks to make room for a caption. */
#define CAPTION_ROOM_FROM 80
#define CAPTION_FROM 90
#define CAPTIONED_SCALE 0.84
#define CAPTION_EM 13.0
#define CAPTION_BASELINE 96.4
#define CAPTION_BOX ((MienBox){ 2, 85, 98, 99.6 })

/* A dial shrinks away from the count's corner, where a gap would hide its value. */
#define COUNTED_SCALE 0.82
#define SMALL_COUNTED_SCALE 0.74
/* Between a dial and the body, beside half a pixel. */
#define DIAL_GAP 1.2
/* Any more would reach the badge. */
#define LARGEST_ROOM 42.0

/* Up to this size in pixels, acting alone does not say that an agent needs its user. */
#define LARGEST_SMALL_SIZE 32
#define EFFECT_RADIUS 11.0
#define EFFECT_MARGIN 1.0
#define EFFECT_GAP 1.8
/* A chip grows at small sizes, where it must still be read. Its badge has this share of it. */
#define CHIP_RADIUS 13.5
#define SMALL_CHIP_RADIUS 22.0
#define CHIP_FILL 0.84
#define CHIP_PEN 0.9
/* The side of a whole figure's view, in the radii of a dial's room. Its corners are empty. */
#define WHOLE_IN_DIAL 1.7

static const MienColor CHIP_RIM = MIEN_COLOR_HEX(0x808088);
static const MienColor PAGES[] = {
  [MIEN_THEME_LIGHT] = MIEN_COLOR_HEX(0xffffff),
  [MIEN_THEME_DARK] = MIEN_COLOR_HEX(0x242424),
};

MienOverlay *
mien_overlay_new(void)
{
  MienOverlay *overlay = g_new0(MienOverlay, 1);

  mien_crossfade_init_for_entries(&overlay->effects);
  mien_crossfade_init_for_entries(&overlay->small_effects);
  mien_count_init(&overlay->count);
  mien_dials_init(&overlay->dials);
  return overlay;
}

void
mien_overlay_free(MienOverlay *overlay)
{
  mien_crossfade_clear(&overlay->effects);
  mien_crossfade_clear(&overlay->small_effects);
  mien_count_clear(&overlay->count);
  mien_dials_clear(&overlay->dials);
  g_clear_pointer(&overlay->fonts, mien_fonts_unref);
  g_free(overlay);
}

/* Whether hands and props say the state. Only a mark has them, and not as a kaomoji. */
static gboolean
acts_it_out(const MienBody *body, const MienDirection *direction, gboolean is_small)
{
  const MienState *state = direction->state;
  const char *name = state->stand_in ? state->core : state->name;
  gboolean is_urgent = g_str_equal(name, "waiting_user") || g_str_equal(name, "error");

  return body->klass->can_act && !(is_small && is_urgent) && !state->needs_badge &&
         mien_look_acting(direction->look) == MIEN_ACTING_FULL &&
         mien_variant_series(mien_look_variant(direction->look)) != MIEN_SERIES_KAOMOJI;
}

static const MienEffect *
choose_effect(const MienBody *body, const MienDirection *direction, gboolean is_small)
{
  const MienState *state = direction->state;
  MienBadgeMode mode = body->overlay->badge_mode;

  if (mode == MIEN_BADGE_NEVER ||
      (mode == MIEN_BADGE_AUTO && acts_it_out(body, direction, is_small)))
    return NULL;
  /* Props and dials need the place that a belt takes. */
  if (state->belt && !direction->hud && body->klass->can_act &&
      mien_look_acting(direction->look) == MIEN_ACTING_QUIET)
    return state->belt;
  return state->effect;
}

static void
direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  MienOverlay *overlay = body->overlay;
  const MienSettings *settings = &direction->settings;

  overlay->badge_mode = (MienBadgeMode)mien_look_choice(direction->look, MIEN_TRAIT_BADGE);
  mien_crossfade_choose(&overlay->effects, choose_effect(body, direction, FALSE), age, snap);
  mien_crossfade_choose(&overlay->small_effects, choose_effect(body, direction, TRUE), age, snap);
  mien_count_show(&overlay->count, settings, age, snap);
  mien_dials_show(&overlay->dials, direction->hud, age, snap);
  g_clear_pointer(&overlay->fonts, mien_fonts_unref);
  overlay->fonts = mien_catalog_dup_fonts(mien_look_get_catalog(direction->look));
  overlay->line_weight = mien_look_get_line_weight(direction->look);
  overlay->has_chips = body->klass->overlay_place == MIEN_OVERLAY_ABOVE;
  overlay->page = PAGES[settings->theme];
  if (body->klass->overlay_place != MIEN_OVERLAY_OWN)
    overlay->ink = mien_inks_new(direction->look, settings->theme, settings->high_contrast).accent;
}

void
mien_overlay_attach(MienOverlay *overlay, MienBody *body)
{
  body->overlay = overlay;
  body->direct_overlay = direct;
}

/* The size is not known here, but whatever shows at a large one shows at a small one too. */
gboolean
mien_overlay_is_moving(const MienOverlay *overlay, MienMoment moment)
{
  double age = moment.age;

  return mien_crossfade_count(&overlay->small_effects, age) > 1 ||
         (mien_crossfade_share(&overlay->small_effects, 0, age).item && !moment.is_resting) ||
         mien_crossfade_count(&overlay->count.fade, age) > 1 ||
         mien_dials_are_moving(&overlay->dials, age);
}

const MienCrossfade *
mien_overlay_effects(const MienOverlay *overlay, double size)
{
  return size > LARGEST_SMALL_SIZE ? &overlay->effects : &overlay->small_effects;
}

double
mien_overlay_presence(const MienOverlay *overlay, double age, gboolean of_belts)
{
  double presence = 0;

  for (guint i = 0; i < mien_crossfade_count(&overlay->effects, age); i++) {
    MienShare share = mien_crossfade_share(&overlay->effects, i, age);

    if (share.item && (mien_effect_bead(share.item) != NULL) == of_belts)
      presence += share.weight;
  }
  return fmin(presence, 1);
}

static MienMatrix
box_to_scene(const MienOverlayFrame *frame)
{
  return (MienMatrix){ .xx = frame->size / MIEN_BOX, .yy = frame->size / MIEN_BOX };
}

static gboolean
has_caption(const MienOverlayFrame *frame)
{
  return frame->optics.shows_detail && frame->size >= CAPTION_FROM;
}

static double
scale_for_caption(const MienOverlayFrame *frame)
{
  if (!frame->optics.shows_detail)
    return 1;
  return mien_lerp(1, CAPTIONED_SCALE,
                   mien_smoothstep(CAPTION_ROOM_FROM, CAPTION_FROM, frame->size));
}

static MienMatrix
dial_to_box(const MienOverlayFrame *frame)
{
  const MienCount *count = &frame->overlay->count;
  double counted = mien_count_presence(count, frame->moment.age);
  double scale =
      mien_lerp(scale_for_caption(frame),
                mien_lerp(COUNTED_SCALE, SMALL_COUNTED_SCALE, frame->optics.smallness), counted);
  double aside = (count->is_left ? 1 : -1) * counted * (1 - scale);

  return (MienMatrix){ scale, 0, 0, scale, (1 + aside) * MIEN_BOX / 2, scale * MIEN_BOX / 2 };
}

static double
pen_width(const MienOverlayFrame *frame)
{
  const MienOptics *optics = &frame->optics;
  double width = PEN * frame->line_weight * (1 + SMALL_PEN_GROWTH * optics->smallness);

  return fmin(fmax(width, optics->pixel), WIDEST_PEN);
}

MienDisc
mien_overlay_room(const MienOverlayFrame *frame)
{
  const MienCrossfade *fade = &frame->overlay->dials.fade;
  MienMatrix to_box =
      mien_matrix_then(dial_to_box(frame), mien_box_mirror(frame->is_mirrored, MIEN_IDENTITY));
  double total = G_MINDOUBLE;
  double radius = 0;
  double y = 0;

  for (guint i = 0; i < mien_crossfade_count(fade, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(fade, i, frame->moment.age);

    if (share.item) {
      const MienDialArt *art = mien_dial_art(mien_dial_kind(share.item));
      double inside = art->inside - art->pens * pen_width(frame);

      radius += share.weight * (fmin(inside, LARGEST_ROOM - frame->optics.smallness) - DIAL_GAP -
                                frame->optics.pixel / 2);
      y += share.weight * art->room_y;
      total += share.weight;
    }
  }
  return (MienDisc){ mien_matrix_apply(&to_box, mien_point(0, y / total)),
                     to_box.yy * radius / total };
}

/* Where an effect is beside a mark that has no dial. */
static MienDisc
own_place(const MienOverlayFrame *frame, const MienEffect *effect)
{
  double radius = mien_effect_radius(effect, &frame->optics);
  MienPlacement room = mien_effect_room(radius, frame->optics.smallness);

  return (MienDisc){ mien_point(MIEN_BOX / 2 + room.dx, MIEN_BOX / 2 + room.dy),
                     radius * room.scale };
}

static MienDisc
in_corner(double radius)
{
  return (MienDisc){ mien_point(MIEN_BOX - EFFECT_MARGIN - radius, EFFECT_MARGIN + radius),
                     radius };
}

static MienDisc
place_badge(const MienOverlayFrame *frame, const MienEffect *effect)
{
  double presence = mien_dials_presence(&frame->overlay->dials, frame->moment.age);
  MienDisc own = own_place(frame, effect);
  MienDisc by_dial = in_corner(
      fmin(own.radius, EFFECT_RADIUS * scale_for_caption(frame) + frame->optics.smallness));

  if (frame->overlay->has_chips) {
    own = in_corner(mien_lerp(CHIP_RADIUS, SMALL_CHIP_RADIUS, frame->optics.smallness));
    own.radius *= CHIP_FILL;
  }
  return (MienDisc){ mien_point_lerp(own.centre, by_dial.centre, presence),
                     mien_lerp(own.radius, by_dial.radius, presence) };
}

/* From where a badge is beside a mark to where it is now. */
static MienMatrix
effect_to_box(const MienOverlayFrame *frame, const MienEffect *effect)
{
  if (mien_effect_bead(effect))
    return MIEN_IDENTITY;

  MienDisc from = own_place(frame, effect);
  MienDisc to = place_badge(frame, effect);
  double scale = to.radius / from.radius;

  return mien_matrix_move(mien_matrix_scale(MIEN_IDENTITY, scale, scale, from.centre),
                          to.centre.x - from.centre.x, to.centre.y - from.centre.y);
}

static void
cut_gaps_for_effects(const MienOverlayFrame *frame, MienScene *scene)
{
  const MienCrossfade *effects = mien_overlay_effects(frame->overlay, frame->size);

  for (guint i = 0; i < mien_crossfade_count(effects, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(effects, i, frame->moment.age);

    if (!share.item || mien_effect_bead(share.item))
      continue;

    MienDisc place = place_badge(frame, share.item);
    double radius = (place.radius + EFFECT_GAP) * mien_smoothstep(0, 0.8, share.weight);
    MienMatrix to_scene = mien_box_mirror(frame->is_mirrored, box_to_scene(frame));
    MienPath *path = mien_scene_scratch(scene);

    mien_path_add_ellipse(path, place.centre, radius, radius);
    mien_scene_erase(scene, mien_path_view(path), &to_scene,
                     mien_style_fill(mien_paint_flat(frame->ink), 1));
  }
}

MienBox
mien_overlay_caption_box(const MienOverlayFrame *frame)
{
  const MienCount *count = &frame->overlay->count;
  double taken =
      MIEN_BOX * mien_count_width(count, frame->moment.age, (MienView){ frame->size, 1, 0 });
  MienBox box = CAPTION_BOX;

  if (count->is_left)
    box.left += taken;
  else
    box.right -= taken;
  return box;
}

/* Centres a line on its baseline, and shrinks and shifts it as far as its ink needs to fit. */
static MienMatrix
fit_caption(MienBox ink, MienBox box)
{
  double em = fmin(CAPTION_EM, fmin((box.right - box.left) / (ink.right - ink.left),
                                    (box.bottom - box.top) / (ink.bottom - ink.top)));
  double baseline =
      mien_clamp(CAPTION_BASELINE, box.top - em * ink.top, box.bottom - em * ink.bottom);

  return (
      MienMatrix){ em, 0, 0, em, mien_box_centre(box).x - em * mien_box_centre(ink).x, baseline };
}

static void
draw_caption(const MienOverlayFrame *frame, const MienTextMemo *text, MienStyle style,
             MienScene *scene)
{
  MienBox ink = mien_lettering_bounds(text->lettering);

  if (ink.left > ink.right)
    return;

  MienMatrix matrix =
      mien_matrix_then(fit_caption(ink, mien_overlay_caption_box(frame)), box_to_scene(frame));
  mien_lettering_draw(text->lettering, scene, &matrix, style);
}

static void
draw_dial(const MienOverlayFrame *frame, MienShare share, MienScene *scene)
{
  MienReading reading = mien_dial_reading(share.item, frame->moment.age);
  MienMatrix to_box = dial_to_box(frame);
  MienBox clear = mien_overlay_caption_box(frame);
  MienDialPen pen = {
    .scene = scene,
    .to_scene = mien_matrix_then(to_box, box_to_scene(frame)),
    .path = mien_scene_scratch(scene),
    .ink = mien_dial_ink(frame->ink, &reading),
    .width = pen_width(frame),
    .left = fmax((clear.left - to_box.x0) / to_box.xx, -MIEN_DIAL_EDGE),
    .right = fmin((clear.right - to_box.x0) / to_box.xx, MIEN_DIAL_EDGE),
    .is_coarse = frame->optics.pixel > COARSE_PIXEL,
  };
  /* It comes late and leaves early, while the body is out of its way. */
  guint group = mien_scene_begin_group(scene, mien_smoothstep(0.3, 1, share.weight));

  mien_dial_art(mien_dial_kind(share.item))->draw(&pen, &reading, &frame->moment);
  /* Two captions never show at once, as neither could be read. */
  if (has_caption(frame))
    draw_caption(frame, mien_dial_caption(share.item, frame->overlay->fonts),
                 mien_style_fill(mien_paint_flat(pen.ink), mien_smoothstep(0.5, 0.9, share.weight)),
                 scene);
  cut_gaps_for_effects(frame, scene);
  mien_scene_end_group(scene, group);
}

void
mien_overlay_draw_dials(const MienOverlayFrame *frame, MienScene *scene)
{
  const MienCrossfade *fade = &frame->overlay->dials.fade;

  for (guint i = 0; i < mien_crossfade_count(fade, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(fade, i, frame->moment.age);

    if (share.item)
      draw_dial(frame, share, scene);
  }
}

/* It gives way to a dial, which takes the body out of the corner. */
static void
draw_chip(const MienOverlayFrame *frame, MienShare share, MienScene *scene)
{
  MienDisc place = place_badge(frame, share.item);
  double presence = mien_smoothstep(0.2, 0.8, share.weight);
  double opacity = presence * (1 - mien_dials_presence(&frame->overlay->dials, frame->moment.age));
  double pen = fmax(CHIP_PEN, frame->optics.pixel / 2);
  double radius = (place.radius / CHIP_FILL - pen / 2) * mien_lerp(0.5, 1, presence);
  MienMatrix to_scene = mien_box_mirror(frame->is_mirrored, box_to_scene(frame));
  MienColor page = frame->overlay->page;
  MienPath *path = mien_scene_scratch(scene);

  mien_path_add_ellipse(path, place.centre, radius, radius);
  mien_scene_draw(scene, mien_path_view(path), &to_scene,
                  mien_style_fill(mien_paint_flat(page), opacity));
  mien_scene_draw(
      scene, mien_path_view(path), &to_scene,
      mien_style_stroke(mien_paint_flat(mien_color_mix(page, CHIP_RIM, 0.4)), opacity, pen));
}

static void
draw_effect(const MienOverlayFrame *frame, MienShare share, MienScene *scene)
{
  MienMatrix to_box = effect_to_box(frame, share.item);
  MienOptics optics = frame->optics;

  if (mien_effect_mirrors(share.item)) {
    to_box = mien_matrix_then(to_box, mien_box_mirror(frame->is_mirrored, MIEN_IDENTITY));
  } else if (frame->is_mirrored && !mien_effect_bead(share.item)) {
    MienPoint centre = mien_matrix_apply(&to_box, own_place(frame, share.item).centre);

    to_box = mien_matrix_move(to_box, MIEN_BOX - 2 * centre.x, 0);
  }

  MienMatrix to_scene = mien_matrix_then(to_box, box_to_scene(frame));
  optics.pixel /= mien_matrix_magnification(&to_box);
  if (frame->overlay->has_chips)
    draw_chip(frame, share, scene);
  mien_effect_draw(share, &frame->moment, frame->ink, &optics, &to_scene, scene);
}

void
mien_overlay_draw_effects(const MienOverlayFrame *frame, MienScene *scene)
{
  const MienCrossfade *effects = mien_overlay_effects(frame->overlay, frame->size);

  for (guint i = 0; i < mien_crossfade_count(effects, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(effects, i, frame->moment.age);

    if (share.item)
      draw_effect(frame, share, scene);
  }
}

/* How a body that knows nothing of dials gets into one. */
typedef struct {
  MienMatrix zoom;
  double crop; /* a radius in the body's own view, or 0 */
} Fit;

static Fit
fit_in_dial(const MienBody *body, const MienOverlayFrame *frame, MienView view)
{
  double presence = mien_dials_presence(&frame->overlay->dials, frame->moment.age);

  if (presence <= 0)
    return (Fit){ MIEN_IDENTITY, 0 };

  gboolean is_whole = body->klass->shows_whole && body->klass->shows_whole(body, view);
  MienDisc room = mien_overlay_room(frame);
  double unit = view.size / MIEN_BOX;
  double radius = is_whole ? view.size / WHOLE_IN_DIAL : fmax(view.disc, view.size / 2);
  double scale = mien_lerp(1, room.radius * unit / radius, presence);
  MienPoint middle = mien_point(view.size / 2, view.size / 2);
  MienMatrix zoom = mien_matrix_scale(MIEN_IDENTITY, scale, scale, middle);

  return (Fit){ mien_matrix_move(zoom, presence * (room.centre.x * unit - middle.x),
                                 presence * (room.centre.y * unit - middle.y)),
                is_whole ? 0 : radius * mien_lerp(G_SQRT2, 1, presence) };
}

static MienOverlayFrame
make_frame(const MienBody *body, const MienMoment *moment, MienView view)
{
  const MienOverlay *overlay = body->overlay;

  return (MienOverlayFrame){ overlay,          *moment,      mien_optics_new(view.size),
                             view.size,        overlay->ink, overlay->line_weight,
                             body->is_mirrored };
}

static void
draw_all_but_count(const MienBody *body, const MienMoment *moment, const double *values,
                   MienView view, MienScene *scene)
{
  if (body->klass->overlay_place == MIEN_OVERLAY_OWN) {
    body->klass->draw(body, moment, values, view, scene);
    return;
  }

  MienOverlayFrame frame = make_frame(body, moment, view);
  Fit fit = fit_in_dial(body, &frame, view);
  if (body->klass->accent)
    frame.ink = body->klass->accent(values);
  mien_overlay_draw_dials(&frame, scene);

  guint group = mien_scene_begin_group(scene, 1);
  mien_scene_set_zoom(scene, fit.zoom.xx < 1 ? &fit.zoom : NULL);
  body->klass->draw(body, moment, values, view, scene);
  if (fit.crop > 0)
    mien_view_erase_outside(view, fit.crop, scene);
  mien_scene_set_zoom(scene, NULL);
  mien_scene_end_group(scene, group);

  mien_overlay_draw_effects(&frame, scene);
}

void
mien_overlay_draw_body(const MienBody *body, const MienMoment *moment, const double *values,
                       MienView view, MienScene *scene)
{
  const MienCount *count = &body->overlay->count;

  if (mien_count_presence(count, moment->age) <= 0) {
    draw_all_but_count(body, moment, values, view, scene);
    return;
  }

  guint group = mien_scene_begin_group(scene, 1);
  draw_all_but_count(body, moment, values, view, scene);
  mien_count_cut_gap(count, moment->age, view, scene);
  mien_scene_end_group(scene, group);
  mien_count_draw(count, moment->age, view, scene);
}

MienPoint
mien_overlay_point_to_body(const MienBody *body, const MienMoment *moment, MienView view,
                           MienPoint point)
{
  MienOverlayFrame frame = make_frame(body, moment, view);
  MienMatrix zoom = fit_in_dial(body, &frame, view).zoom;

  return mien_point((point.x - zoom.x0) / zoom.xx, (point.y - zoom.y0) / zoom.yy);
}
