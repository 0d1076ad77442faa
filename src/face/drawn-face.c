#include "face/drawn-face.h"

#include "face/eye.h"

/* Of an eye, in the box's units. */
#define SMALLEST_EYE 1.0
#define LARGEST_EYE 34.0
/* Eyes that are nearer each other are a detail of the picture, and not its face. */
#define LEAST_SPACING 8.0
/* With more shapes that could be eyes, a drawing is a texture. */
#define MOST_CANDIDATES 400
/* How far a cell may be from the skin's color, of 255, and still be skin. */
#define SKIN_TOLERANCE 44
#define LEAST_SKIN_SHARE 0.5

typedef struct {
  GArray *subpaths;
  const MienDrawingMap *map;
  const MienMask *inside;
  GPtrArray *candidates; /* the subpaths that are small enough to be features */
} Finder;

typedef struct {
  MienBox eyes[2];
  MienPoint middle;
  double spacing;
  gboolean has_pupils;
  MienBox nose, mouth;
  double score;
} Guess;

#define FOREACH_SUBPATH(subpath, array)                                                            \
  for (MienSubpath *subpath = (MienSubpath *)(gpointer)(array)->data,                              \
                   *end_ = subpath + (array)->len;                                                 \
       subpath < end_; subpath++)

static double
area_of(MienBox box)
{
  return mien_box_is_empty(box) ? 0 : mien_box_width(box) * mien_box_height(box);
}

static gboolean
is_within(MienBox inner, MienBox outer)
{
  return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
         inner.bottom <= outer.bottom;
}

static gboolean
are_near(double a, double b)
{
  return fabs(a - b) <= 0.22 * fmax(a, b) + 0.3;
}

static gboolean
are_twins(const MienSubpath *a, const MienSubpath *b)
{
  return are_near(mien_box_width(a->box), mien_box_width(b->box)) &&
         are_near(mien_box_height(a->box), mien_box_height(b->box)) &&
         (a->part->pen > 0) == (b->part->pen > 0) && a->part->tone == b->part->tone &&
         mien_cell_colors_differ(a->part->color, b->part->color) <= SKIN_TOLERANCE;
}

static gboolean
is_feature(const MienPart *part)
{
  return part->role == MIEN_PART_EYES || part->role == MIEN_PART_MOUTH ||
         part->role == MIEN_PART_FACE;
}

static MienBox
box_of_role(const GArray *subpaths, MienPartRole role)
{
  MienBox box = MIEN_BOX_EMPTY;

  FOREACH_SUBPATH(subpath, subpaths)
  {
    if (subpath->part->role == role)
      box = mien_box_union(box, subpath->box);
  }
  return box;
}

static Guess
guess_from_eyes(MienBox left, MienBox right)
{
  MienPoint from = mien_box_centre(left);
  MienPoint to = mien_box_centre(right);

  return (Guess){ .eyes = { left, right },
                  .middle = mien_point_lerp(from, to, 0.5),
                  .spacing = to.x - from.x,
                  .nose = MIEN_BOX_EMPTY,
                  .mouth = MIEN_BOX_EMPTY };
}

/* Where brows, cheeks, a nose and a mouth would be. */
static MienBox
zone_of(const Guess *guess)
{
  MienBox eyes = mien_box_union(guess->eyes[MIEN_LEFT], guess->eyes[MIEN_RIGHT]);
  double unit = guess->spacing;

  return (MienBox){ eyes.left - 0.36 * unit, eyes.top - 0.6 * unit, eyes.right + 0.36 * unit,
                    fmax(guess->middle.y + 1.25 * unit, guess->mouth.bottom + 0.2 * unit) };
}

/* Whether any edge shows where a subpath is. It may be hidden, or the color of what is under it. */
static gboolean
shows(const MienDrawingMap *map, const MienSubpath *subpath)
{
  guint edges = 0;

  for (guint i = 0; i < subpath->path.length; i++) {
    MienPoint point = subpath->path.segments[i].to;

    edges += !map->calm.cells[mien_cell_at(point.x, point.y)] ||
             !map->calm.cells[mien_cell_at(point.x, point.y + subpath->part->pen / 2)] ||
             !map->calm.cells[mien_cell_at(point.x + subpath->part->pen / 2, point.y)];
  }
  return 3 * edges >= subpath->path.length;
}

static gboolean
is_beak(const MienPart *part)
{
  MienLch color = mien_color_to_lch(mien_color_unpack(part->color));

  return part->pen <= 0 && color.chroma > 0.12 && color.hue > 45 && color.hue < 110;
}

static gboolean
is_under_eyes(const Guess *guess, MienBox box)
{
  MienPoint centre = mien_box_centre(box);
  double unit = guess->spacing;

  return fabs(centre.x - guess->middle.x) <= 0.16 * unit &&
         box.top > guess->middle.y - 0.25 * unit && centre.y > guess->middle.y + 0.12 * unit &&
         box.top < guess->middle.y + 1.05 * unit && box.bottom < guess->middle.y + 1.4 * unit &&
         mien_box_width(box) < 1.7 * unit && mien_box_width(box) > 0.08 * unit;
}

/* Of what is centred under the eyes, the highest is a nose if it is stout or has more below it. */
static void
find_nose_and_mouth(const Finder *finder, Guess *guess)
{
  const MienSubpath *first = NULL;
  const MienSubpath *second = NULL;

  for (int pass = 0; pass < 2; pass++) {
    const MienSubpath **found = pass == 0 ? &first : &second;

    for (guint i = 0; i < finder->candidates->len && (pass == 0 || first); i++) {
      const MienSubpath *subpath = finder->candidates->pdata[i];
      MienBox box = subpath->box;

      if (subpath->part->role == MIEN_PART_EYES || subpath->part->role == MIEN_PART_MOUTH ||
          !is_under_eyes(guess, box) || box.top >= guess->mouth.top ||
          (pass == 1 && (mien_box_centre(box).y < first->box.bottom ||
                         box.top > first->box.bottom + 0.5 * guess->spacing)))
        continue;
      if (!*found || box.top < (*found)->box.top)
        *found = subpath;
    }
  }
  if (!first)
    return;

  double width = mien_box_width(first->box);
  gboolean is_stout = width < 1.6 * mien_box_height(first->box) && width < 0.7 * guess->spacing;
  gboolean has_mouth = !mien_box_is_empty(guess->mouth);

  if (second && !has_mouth && width < 0.9 * guess->spacing) {
    guess->nose = first->box;
    guess->mouth = second->box;
  } else if (has_mouth || is_stout || is_beak(first->part)) {
    guess->nose = first->box;
  } else {
    guess->mouth = first->box;
  }
}

/* The share of the cells between the eyes and down to the mouth that are of one color. */
static double
share_of_skin(const Finder *finder, const Guess *guess, guint32 *skin)
{
  enum {
    STEPS = 9
  };
  guint32 samples[STEPS * STEPS];
  const MienBox features[] = { guess->eyes[MIEN_LEFT], guess->eyes[MIEN_RIGHT], guess->nose,
                               guess->mouth };
  int count = 0;
  int most = 0;

  for (int i = 0; i < STEPS * STEPS; i++) {
    int row = i / STEPS;
    MienPoint point =
        mien_point(guess->middle.x + guess->spacing * mien_lerp(-0.6, 0.6, i % STEPS / 8.0),
                   guess->middle.y + guess->spacing * mien_lerp(-0.1, 0.6, row / 8.0));
    gboolean is_covered = FALSE;

    for (gsize j = 0; j < G_N_ELEMENTS(features); j++)
      is_covered |= mien_box_holds(mien_box_grow(features[j], MIEN_MASK_CELL), point);
    if (!is_covered)
      samples[count++] = finder->map->colors[mien_cell_at(point.x, point.y)];
  }
  for (int i = 0; i < count; i++) {
    int alike = 0;

    for (int j = 0; j < count; j++)
      alike += mien_cell_colors_differ(samples[i], samples[j]) <= SKIN_TOLERANCE;
    if (alike > most)
      *skin = samples[i];
    most = MAX(most, alike);
  }
  return (double)most / MAX(count, 1);
}

/* The share of the points just outside an eye that are skin. Brows, lashes and hair take some. */
static double
skin_round_eye(const Finder *finder, MienBox eye, guint32 skin)
{
  enum {
    STEPS = 12
  };
  MienPoint centre = mien_box_centre(eye);
  MienBox ring = mien_box_grow(eye, 1.2 + 0.12 * mien_box_side(eye));
  int count = 0;

  for (int i = 0; i < STEPS; i++) {
    int cell = mien_cell_at(centre.x + mien_box_width(ring) / 2 * cos(MIEN_TAU * i / STEPS),
                            centre.y + mien_box_height(ring) / 2 * sin(MIEN_TAU * i / STEPS));

    count += mien_cell_colors_differ(finder->map->colors[cell], skin) <= SKIN_TOLERANCE;
  }
  return (double)count / STEPS;
}

/* How far the inside of the drawing runs on from a point. */
static double
reach_inside(const Finder *finder, MienPoint from, int x, int y)
{
  double reach = 0;

  while (reach < MIEN_BOX &&
         finder->inside->cells[mien_cell_at(from.x + x * reach, from.y + y * reach)])
    reach += MIEN_MASK_CELL;
  return reach;
}

/* Eyes lie on one color, in a head that goes on past them on every side. */
static gboolean
is_on_head(const Finder *finder, const Guess *guess)
{
  guint32 skin = 0;
  double unit = guess->spacing;
  double side = unit / 2 + mien_box_width(guess->eyes[MIEN_LEFT]) / 2 + 0.12 * unit;

  return share_of_skin(finder, guess, &skin) >= LEAST_SKIN_SHARE &&
         skin_round_eye(finder, guess->eyes[MIEN_LEFT], skin) >= LEAST_SKIN_SHARE &&
         skin_round_eye(finder, guess->eyes[MIEN_RIGHT], skin) >= LEAST_SKIN_SHARE &&
         reach_inside(finder, guess->middle, -1, 0) >= side &&
         reach_inside(finder, guess->middle, 1, 0) >= side &&
         reach_inside(finder, guess->middle, 0, -1) >= 0.6 * unit &&
         reach_inside(finder, guess->middle, 0, 1) >= 0.8 * unit;
}

static gboolean
could_be_eyes(const MienSubpath *left, const MienSubpath *right)
{
  double spacing = mien_box_centre(right->box).x - mien_box_centre(left->box).x;
  double rise = mien_box_centre(right->box).y - mien_box_centre(left->box).y;
  double width = mien_box_width(left->box);
  double height = mien_box_height(left->box);

  return spacing >= LEAST_SPACING && fabs(rise) <= 0.12 * spacing && spacing >= 1.02 * width &&
         spacing <= 8 * fmax(width, height) && height <= 2.2 * width && height <= 1.3 * spacing &&
         width <= 7 * height && are_twins(left, right);
}

/* Looks for what tells a pair of eyes from a pair of windows or wheels. It scores 0 without. */
static Guess
try_pair(const Finder *finder, const MienSubpath *left, const MienSubpath *right, MienBox mouth)
{
  Guess guess = guess_from_eyes(left->box, right->box);
  gboolean is_named = is_feature(left->part) || !mien_box_is_empty(mouth);
  int pupils[2] = { 0 };
  int twins = 0;

  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *other = finder->candidates->pdata[i];
    gboolean is_in_either = FALSE;

    for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
      MienBox eye = guess.eyes[side];

      is_in_either |= mien_box_holds(eye, mien_box_centre(other->box));
      pupils[side] += is_within(other->box, eye) && area_of(other->box) < 0.6 * area_of(eye) &&
                      other->part->color != left->part->color;
    }
    /* Brows may match the eyes, but no more than that. */
    if (!is_in_either && are_twins(left, other))
      twins += fabs(mien_box_centre(other->box).y - guess.middle.y) < 0.15 * guess.spacing ? 4 : 1;
  }
  guess.has_pupils = pupils[MIEN_LEFT] > 0 && pupils[MIEN_RIGHT] > 0;
  guess.mouth = mouth;
  if ((twins > 3 && !is_named) || (!mien_box_is_empty(mouth) && !is_under_eyes(&guess, mouth)))
    return guess;
  find_nose_and_mouth(finder, &guess);

  int features = !mien_box_is_empty(guess.nose) + !mien_box_is_empty(guess.mouth);
  if (!is_named && (features + guess.has_pupils == 0 || !is_on_head(finder, &guess)))
    return guess;

  /* Cheeks are faint, brows are flat, and both are at the wrong height over the mouth. */
  MienColor color = mien_color_unpack(left->part->color);
  double lightness = mien_color_to_lch(color).lightness;
  double roundness = fmin(mien_box_height(left->box) / mien_box_width(left->box), 1);
  double drop = mien_box_is_empty(guess.mouth)
                    ? 0.6
                    : (mien_box_centre(guess.mouth).y - guess.middle.y) / guess.spacing;

  guess.score = 4 + 0.5 * features + 1.5 * guess.has_pupils + roundness +
                (guess.has_pupils ? 1.5 : 2.5 * (1 - lightness)) - 2 * fabs(drop - 0.6) +
                guess.spacing / 60;
  return guess;
}

static Guess
best_pair(const Finder *finder, MienBox mouth)
{
  Guess best = { .score = 0 };

  for (guint i = 0; i < finder->candidates->len; i++) {
    for (guint j = 0; j < finder->candidates->len; j++) {
      const MienSubpath *left = finder->candidates->pdata[i];
      const MienSubpath *right = finder->candidates->pdata[j];

      if (!could_be_eyes(left, right) || mien_box_side(left->box) > LARGEST_EYE)
        continue;

      Guess guess = try_pair(finder, left, right, mouth);
      if (guess.score > best.score)
        best = guess;
    }
  }
  return best;
}

/* The largest subpath on each side is the eye, and the rest are its pupil, lashes and brow. One eye
 * or a visor is cut in two. */
static Guess
named_pair(const GArray *subpaths, MienBox all)
{
  double middle = mien_box_centre(all).x;
  MienBox eyes[2] = { MIEN_BOX_EMPTY, MIEN_BOX_EMPTY };

  FOREACH_SUBPATH(subpath, subpaths)
  {
    int side = subpath->box.left > middle ? MIEN_RIGHT : MIEN_LEFT;

    if (subpath->part->role == MIEN_PART_EYES &&
        (side == MIEN_RIGHT || subpath->box.right < middle) &&
        area_of(subpath->box) > area_of(eyes[side]))
      eyes[side] = subpath->box;
  }
  if (MIN(area_of(eyes[MIEN_LEFT]), area_of(eyes[MIEN_RIGHT])) <= 0) {
    eyes[MIEN_LEFT] = eyes[MIEN_RIGHT] = all;
    eyes[MIEN_LEFT].right = eyes[MIEN_RIGHT].left = middle;
  }
  return guess_from_eyes(eyes[MIEN_LEFT], eyes[MIEN_RIGHT]);
}

static gboolean
spans_eyes(const Guess *guess, MienBox box)
{
  return mien_box_holds(box, mien_box_centre(guess->eyes[MIEN_LEFT])) &&
         mien_box_holds(box, mien_box_centre(guess->eyes[MIEN_RIGHT]));
}

/* Without its hole, as a lens is in its frame, what stays would be a blot. */
static gboolean
is_hole_in_what_stays(const GArray *subpaths, const MienSubpath *hole, const Guess *guess)
{
  FOREACH_SUBPATH(other, subpaths)
  {
    if (other->part == hole->part && other->part->pen <= 0 && !other->is_chosen &&
        is_within(hole->box, other->box) &&
        mien_box_height(other->box) < 2 * mien_box_height(hole->box) &&
        other->box.bottom < guess->middle.y + guess->spacing)
      return TRUE;
  }
  return FALSE;
}

/* Two rings with a line between them are glasses. */
static gboolean
has_bridge(const Finder *finder, const Guess *guess)
{
  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *line = finder->candidates->pdata[i];

    if (line->part->pen > 0 && mien_box_meets(line->box, guess->eyes[MIEN_LEFT]) &&
        mien_box_meets(line->box, guess->eyes[MIEN_RIGHT]) && !spans_eyes(guess, line->box))
      return TRUE;
  }
  return FALSE;
}

static void
choose_features(const Finder *finder, const Guess *guess, gboolean has_named_eyes)
{
  MienBox zone = zone_of(guess);
  MienBox nose = mien_box_grow(guess->nose, 0.5);
  MienBox mouth = mien_box_grow(guess->mouth, 0.15 * guess->spacing);

  gboolean has_glasses = has_bridge(finder, guess);

  /* One who names the eyes has said what they are, and only a second mouth must go too. */
  if (has_named_eyes)
    zone = mouth;
  else if (!mien_box_is_empty(guess->mouth))
    zone.bottom = mouth.bottom;
  else
    zone.bottom = fmax(guess->eyes[MIEN_LEFT].bottom, guess->middle.y + 0.6 * guess->spacing) + 1;

  for (guint i = 0; i < finder->candidates->len; i++) {
    MienSubpath *subpath = finder->candidates->pdata[i];
    gboolean is_frame =
        has_glasses && subpath->part->pen > 0 &&
        mien_box_holds(mien_box_grow(subpath->box, 1),
                       mien_point(mien_box_centre(subpath->box).x, guess->middle.y));

    subpath->is_chosen |= is_within(subpath->box, zone) && !is_within(subpath->box, nose) &&
                          !spans_eyes(guess, subpath->box) && !is_frame &&
                          subpath->part->layer != MIEN_LAYER_SNOUT;
  }
  for (guint i = 0; i < finder->candidates->len; i++) {
    MienSubpath *subpath = finder->candidates->pdata[i];

    if (subpath->is_chosen && !is_feature(subpath->part))
      subpath->is_chosen = !is_hole_in_what_stays(finder->subpaths, subpath, guess);
  }
}

/* A layer named for the face may be the whole head. Its skin is what fills most of it. */
static MienBox
find_skin(const GArray *subpaths, MienBox layer)
{
  MienBox skin = MIEN_BOX_EMPTY;

  FOREACH_SUBPATH(subpath, subpaths)
  {
    if (subpath->part->role == MIEN_PART_FACE &&
        mien_box_width(subpath->box) > 0.6 * mien_box_width(layer) &&
        mien_box_height(subpath->box) > 0.6 * mien_box_height(layer) &&
        area_of(subpath->box) > area_of(skin))
      skin = subpath->box;
  }
  return skin;
}

static void
choose_named(const GArray *subpaths, const MienDrawnFace *face)
{
  MienBox skin = find_skin(subpaths, face->layer);
  gboolean has_eyes = !mien_box_is_empty(face->eyes[MIEN_LEFT]);
  Guess guess = guess_from_eyes(face->eyes[MIEN_LEFT], face->eyes[MIEN_RIGHT]);

  guess.mouth = face->mouth;
  FOREACH_SUBPATH(subpath, subpaths)
  {
    MienBox box = subpath->box;

    if (subpath->part->role != MIEN_PART_FACE)
      subpath->is_chosen |= is_feature(subpath->part);
    else if (is_within(box, mien_box_grow(face->nose, 0.5)))
      subpath->is_chosen = FALSE;
    else if (mien_box_is_empty(skin))
      subpath->is_chosen = TRUE;
    else if (has_eyes)
      subpath->is_chosen =
          is_within(box, zone_of(&guess)) && !spans_eyes(&guess, box) && is_within(box, skin);
    else
      subpath->is_chosen = is_within(box, skin) && area_of(box) < 0.4 * area_of(skin);
  }
}

MienDrawnFace
mien_drawn_face_find(GArray *subpaths, const MienDrawingMap *map, const MienMask *silhouette)
{
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  Finder finder = { subpaths, map, silhouette, candidates };
  MienBox eyes = box_of_role(subpaths, MIEN_PART_EYES);
  MienBox mouth = box_of_role(subpaths, MIEN_PART_MOUTH);
  MienBox layer = box_of_role(subpaths, MIEN_PART_FACE);
  gboolean has_named_eyes = !mien_box_is_empty(eyes);
  MienDrawnFace face = { { MIEN_BOX_EMPTY, MIEN_BOX_EMPTY }, MIEN_BOX_EMPTY, mouth, layer, FALSE };

  if (!mien_box_is_empty(layer))
    face.layer = mien_box_union(layer, mien_box_union(eyes, mouth));
  FOREACH_SUBPATH(subpath, subpaths)
  {
    double side = mien_box_side(subpath->box);

    face.is_named |= is_feature(subpath->part);
    if (side >= SMALLEST_EYE && side <= 2 * LARGEST_EYE &&
        (subpath->part->role == MIEN_PART_PLAIN || is_feature(subpath->part)) &&
        (mien_box_is_empty(layer) || mien_box_meets(subpath->box, face.layer)) &&
        (subpath->part->layer == MIEN_LAYER_SNOUT || shows(map, subpath)))
      g_ptr_array_add(candidates, subpath);
  }
  if (candidates->len > MOST_CANDIDATES)
    g_ptr_array_set_size(candidates, 0);

  Guess guess = has_named_eyes ? named_pair(subpaths, eyes) : best_pair(&finder, mouth);
  if (has_named_eyes) {
    guess.mouth = mouth;
    find_nose_and_mouth(&finder, &guess);
  }
  if (has_named_eyes || guess.score > 0) {
    face.eyes[MIEN_LEFT] = guess.eyes[MIEN_LEFT];
    face.eyes[MIEN_RIGHT] = guess.eyes[MIEN_RIGHT];
    face.nose = guess.nose;
    face.mouth = guess.mouth;
    choose_features(&finder, &guess, has_named_eyes);
    /* The eyes go inside the lenses. */
    for (int side = MIEN_LEFT; side <= MIEN_RIGHT && has_bridge(&finder, &guess); side++)
      face.eyes[side] = mien_box_grow(face.eyes[side], -0.2 * mien_box_size(face.eyes[side]));
  }
  choose_named(subpaths, &face);
  return face;
}
