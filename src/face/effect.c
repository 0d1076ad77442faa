#include "face/effect.h"

#include "face/art-read.h"
#include "face/shape-measure.h"
#include "face/silhouette.h"

#define MEASURING_STEPS 40
/* A smaller effect cannot be read, and a larger one leaves the body no room. */
#define SMALLEST_RADIUS 6.0
#define LARGEST_RADIUS 20.0
#define SMALLEST_BEAD 15.0
#define HALF_BOX (MIEN_BOX / 2)

/* The farthest that a built-in piece ever is from the centre. */
static double
measure_reach(const MienPiece *piece)
{
  g_autoptr(MienPath) path = mien_path_new();
  double reach = 0;

  for (int step = 0; step < MEASURING_STEPS; step++) {
    mien_path_clear(path);

    double pen =
        mien_piece_add_path(piece, (double)step / MEASURING_STEPS, 1, MIEN_EFFECT_LEAST_PEN, path);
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

/* Returns the list of its pieces. One that does not move needs no period. */
static MienJson
read_drawing(MienJson json, MienEffect *effect)
{
  effect->mirrors = mien_json_boolean(mien_json_get(json, "mirrors"), FALSE);
  effect->period = mien_json_number(mien_json_get(json, "period"), 0.2, 60, 1);
  effect->pieces = mien_pieces_read(json, TRUE, &effect->piece_count);
  return mien_json_get(json, "pieces");
}

static void
read_effect(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  MienEffect *effect = entry;

  mien_json_allow_keys(json, MIEN_JSON_KEYS("period", "pieces", "mirrors"));
  MIEN_JSON_FOREACH (item, mien_json_first_item(read_drawing(json, effect))) {
    MienPiece *piece = &effect->pieces[item.index];
    double reach =
        known ? mien_piece_measure(piece, FALSE, MIEN_EFFECT_LEAST_PEN) : measure_reach(piece);

    if (!(reach <= LARGEST_RADIUS))
      mien_json_fail(item, "this reaches %.0f units from the origin, and may reach %.0f",
                     ceil(reach), LARGEST_RADIUS);
    effect->radius = fmax(effect->radius, reach);
  }
  if (effect->radius < SMALLEST_RADIUS)
    mien_json_fail(json, "this is too small to see: draw it about 14 units from the origin");
}

static gboolean
stays_in_box(MienPiece *piece)
{
  mien_piece_measure(piece, FALSE, MIEN_BELT_LEAST_PEN);
  for (const MienPoint *corner = piece->corners; corner < piece->corners + MIEN_PIECE_CORNERS;
       corner++) {
    if (!(fabsf(corner->x) <= HALF_BOX && fabsf(corner->y) <= HALF_BOX))
      return FALSE;
  }
  return TRUE;
}

static void
read_belt(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  MienEffect *belt = entry;
  double bead[3] = { 0 };

  mien_json_allow_keys(json, MIEN_JSON_KEYS("period", "pieces", "mirrors", "bead"));
  MIEN_JSON_FOREACH (item, mien_json_first_item(read_drawing(json, belt))) {
    if (known && !stays_in_box(&belt->pieces[item.index]))
      mien_json_fail(item,
                     "this leaves the box, which runs from -50 to 50; lines swell to 6.25 wide");
  }

  MienJson disc = mien_json_require(json, "bead");
  mien_json_numbers(disc, -HALF_BOX, HALF_BOX, bead, 3);
  if (bead[2] < SMALLEST_BEAD || fmax(fabs(bead[0]), fabs(bead[1])) + bead[2] > HALF_BOX)
    mien_json_fail(disc, "expected the x, y and radius, of %.0f or more, of a disc in the box",
                   SMALLEST_BEAD);
  belt->bead = (MienDisc){ mien_point(HALF_BOX + bead[0], HALF_BOX + bead[1]), bead[2] };
}

static void
clear_effect(gpointer entry)
{
  MienEffect *effect = entry;

  mien_pieces_free(effect->pieces, effect->piece_count);
}

MienTable mien_effects_table = MIEN_OPEN_TABLE("faces/effects.json", "effects", "effect",
                                               MienEffect, read_effect, clear_effect);
MienTable mien_belts_table =
    MIEN_OPEN_TABLE("faces/belts.json", "belts", "belt", MienEffect, read_belt, clear_effect);
