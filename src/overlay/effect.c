#include "overlay/effect.h"

#include "face/shape-measure.h"

/* How much larger an effect is at the smallest sizes, where it says more than the face. */
#define SMALL_GROWTH 0.28

const MienDisc *
mien_effect_bead(const MienEffect *effect)
{
  return effect->bead.radius > 0 ? &effect->bead : NULL;
}

gboolean
mien_effect_mirrors(const MienEffect *effect)
{
  return effect->mirrors;
}

double
mien_effect_radius(const MienEffect *effect, const MienOptics *optics)
{
  return effect->radius * (1 + SMALL_GROWTH * optics->smallness);
}

static void
draw_piece(const MienPiece *piece, double periods, MienColor ink, double pixel,
           const MienMatrix *outer, MienScene *scene)
{
  MienPath *path = mien_scene_scratch(scene);
  double pen = mien_piece_add_path(piece, periods, 1, pixel, path);
  MienStyle style = mien_style_stroke(mien_paint_flat(piece->has_color ? piece->color : ink),
                                      mien_piece_presence(piece, periods), pen);

  style.filled = piece->is_filled;
  if (piece->is_cut)
    mien_scene_erase(scene, mien_path_view(path), outer, style);
  else
    mien_scene_draw(scene, mien_path_view(path), outer, style);
}

/* A belt is drawn in the box's own units, round its middle. */
static MienPlacement
place_effect(const MienEffect *effect, const MienOptics *optics)
{
  double radius = mien_effect_radius(effect, optics);

  if (mien_effect_bead(effect))
    return (MienPlacement){ .scale = 1 };

  MienPlacement room = mien_effect_room(radius, optics->smallness);
  room.scale *= radius / effect->radius;
  return room;
}

void
mien_effect_draw(MienShare share, const MienMoment *moment, MienColor ink, const MienOptics *optics,
                 const MienMatrix *to_scene, MienScene *scene)
{
  const MienEffect *effect = share.item;
  MienPlacement place = place_effect(effect, optics);
  /* It comes late and leaves early, while the body is out of its way. */
  double presence = mien_smoothstep(0.3, 1, share.weight);
  double scale = place.scale * (mien_effect_bead(effect) ? 1 : mien_lerp(0.3, 1, presence));
  double opacity = mien_effect_bead(effect) ? presence * presence : fmin(2 * presence, 1);
  double age = moment->is_staged ? moment->age : share.age;
  double periods = mien_moment_cycles(moment, age, effect->period);
  double least_pen = fmin(optics->pixel / place.scale,
                          mien_effect_bead(effect) ? MIEN_BELT_LEAST_PEN : MIEN_EFFECT_LEAST_PEN);
  MienMatrix matrix = mien_matrix_then(
      (MienMatrix){ scale, 0, 0, scale, MIEN_BOX / 2 + place.dx, MIEN_BOX / 2 + place.dy },
      *to_scene);

  if (presence <= 0)
    return;

  guint group = mien_scene_begin_group(scene, opacity);
  for (guint i = 0; i < effect->piece_count; i++) {
    const MienPiece *piece = &effect->pieces[i];

    if (optics->shows_detail || !piece->is_fine)
      draw_piece(piece, periods, ink, least_pen, &matrix, scene);
  }
  mien_scene_end_group(scene, group);
}
