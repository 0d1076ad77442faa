#include "face/shape-seat.h"

#include "face/silhouette.h"

/* A face is this many eye radii from its centre to the side, and to the top. */
#define FACE_HALF_WIDTH 7.2
#define FACE_HALF_HEIGHT 5.0
#define LARGEST_EYE_RADIUS 4.7
#define SMALLEST_RADIUS 5.0

#define COARSE_STEP 6.0
#define COARSE_STEPS 7
#define REFINEMENTS 5
/* Of two places with the same room, the one nearer the middle of the body wins. */
#define PULL_TO_MIDDLE 0.04

static const double ASPECTS[] = { 1, 1.15, 1.3, 1.5 };

typedef struct {
  GArray *edges;
  MienGrid free;
  MienPoint middle;
  MienSeatHint hint;
} Search;

typedef struct {
  MienPoint centre;
  double aspect;
  double radius_y;
  double score;
} Candidate;

static void
try_place(const Search *search, double x, double y, Candidate *best)
{
  MienPoint centre = mien_point(isnan(search->hint.x) ? x : search->hint.x,
                                isnan(search->hint.y) ? y : search->hint.y);

  if (!mien_grid_covers(&search->free, centre))
    return;

  double radius_y = mien_edges_clearance(search->edges, centre, best->aspect);
  double score =
      radius_y * sqrt(best->aspect) - PULL_TO_MIDDLE * mien_point_distance(centre, search->middle);
  if (score > best->score)
    *best = (Candidate){ centre, best->aspect, radius_y, score };
}

static void
try_round(const Search *search, MienPoint centre, int steps, double step, Candidate *best)
{
  int across = isnan(search->hint.x) ? steps : 0;
  int down = isnan(search->hint.y) ? steps : 0;

  for (int row = -down; row <= down; row++) {
    for (int column = -across; column <= across; column++)
      try_place(search, centre.x + column * step, centre.y + row * step, best);
  }
}

static Candidate
best_of_aspect(const Search *search, double aspect)
{
  Candidate best = { .aspect = aspect, .score = -HUGE_VAL };

  /* The lattice has a column on the axis, so a symmetric shape gets a centred face. */
  try_round(search, mien_point(MIEN_BOX / 2, MIEN_BOX / 2), COARSE_STEPS, COARSE_STEP, &best);
  for (int i = 1; i <= REFINEMENTS; i++)
    try_round(search, best.centre, 1, ldexp(COARSE_STEP, -i), &best);
  return best;
}

gboolean
mien_shape_find_seat(MienShape *shape, MienSeatHint hint)
{
  g_autoptr(GArray) edges = mien_edges_new(mien_path_view(shape->outline), 0);
  Search search = { .edges = edges, .hint = hint };
  Candidate best = { .score = -HUGE_VAL };

  mien_grid_fill(&search.free, mien_path_view(shape->outline), 1);
  mien_grid_area(&search.free, &search.middle);
  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (part->layer != MIEN_LAYER_FRONT)
      continue;
    mien_edges_add(edges, mien_path_view(part->path), part->pen);
    if (part->pen <= 0)
      mien_grid_fill(&search.free, mien_path_view(part->path), 0);
  }

  for (gsize i = 0; i < G_N_ELEMENTS(ASPECTS); i++) {
    Candidate candidate = best_of_aspect(&search, ASPECTS[i]);

    if (candidate.score > best.score)
      best = candidate;
  }

  double radius_x = best.radius_y * best.aspect;
  double fitting = fmin(radius_x / FACE_HALF_WIDTH, best.radius_y / FACE_HALF_HEIGHT);
  shape->seat = (MienSeat){ best.centre, radius_x, best.radius_y,
                            hint.size * fmin(fitting, LARGEST_EYE_RADIUS) };
  return best.radius_y >= SMALLEST_RADIUS;
}
