#include "overlay/effect.h"

#include "face/art.h"
#include "face/shape-measure.h"
#include "face/silhouette.h"

/* How much larger an effect is at the smallest sizes, where it says more than the face. */
#define SMALL_GROWTH 0.28
/* A pixel, in an effect's own units, at 16 px. */
#define THICKEST_FLOOR 4.6
#define MEASURING_STEPS 40

struct MienEffect {
  double radius;
  double period;
  MienPiece *pieces;
  guint piece_count;
  gboolean mirrors;
  MienDisc bead; /* of no radius unless it is a belt */
};

/* The farthest that a piece ever is from the centre. */
static double
measure_reach(const MienPiece *piece)
{
  g_autoptr(MienPath) path = mien_path_new();
  double reach = 0;

  for (int step = 0; step < MEASURING_STEPS; step++) {
    mien_path_clear(path);

    double pen =
        mien_piece_add_path(piece, (double)step / MEASURING_STEPS, 1, THICKEST_FLOOR, path);
    g_autoptr(GArray) edges = mien_edges_new(mien_path_view(path), pen);
    for (guint i = 0; i < edges->len; i++) {
      const MienEdge *edge = &g_array_index(edges, MienEdge, i);
      double farther =
          fmax(mien_length(edge->from.x, edge->from.y), mien_length(edge->to.x, edge->to.y));

      reach = fmax(reach, farther + edge->padding);
    }
  }
  return reach;
}

static void
read_effect(MienJson json, const char *name, gpointer entry)
{
  MienJson pieces = mien_json_require(json, "pieces");
  MienEffect *effect = entry;

  mien_json_allow_keys(json, MIEN_JSON_KEYS("period", "pieces", "bead", "mirrors"));
  effect->mirrors = mien_json_boolean(mien_json_get(json, "mirrors"), FALSE);
  effect->period = mien_json_number(mien_json_require(json, "period"), 0.2, 60, 1);
  effect->pieces = g_new(MienPiece, mien_json_length(pieces));
  MIEN_JSON_FOREACH (item, mien_json_first_item(pieces)) {
    MienPiece piece = mien_piece_read(item);

    effect->pieces[effect->piece_count++] = piece;
    effect->radius = fmax(effect->radius, measure_reach(&piece));
  }
}

static void
read_belt(MienJson json, const char *name, gpointer entry)
{
  MienEffect *belt = entry;
  double bead[3] = { 0 };

  read_effect(json, name, belt);
  mien_json_numbers(mien_json_require(json, "bead"), -MIEN_BOX / 2, MIEN_BOX / 2, bead, 3);
  belt->bead = (MienDisc){ mien_point(MIEN_BOX / 2 + bead[0], MIEN_BOX / 2 + bead[1]), bead[2] };
}

MienTable mien_effects_table =
    MIEN_TABLE("faces/effects.json", "effects", "effect", MienEffect, read_effect);
MienTable mien_belts_table = MIEN_TABLE("faces/belts.json", "belts", "belt", MienEffect, read_belt);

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
  double least_pen =
      fmin(optics->pixel / place.scale, mien_effect_bead(effect) ? MIEN_BOX / 16 : THICKEST_FLOOR);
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
