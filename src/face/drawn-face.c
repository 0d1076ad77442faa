#include "face/drawn-face.h"

#include "face/eye.h"
#include "face/silhouette.h"

/* Of an eye, in the box's units. */
#define SMALLEST_EYE 1.0
#define LARGEST_EYE 34.0
/* Eyes that are nearer each other are a detail of the picture, and not its face. */
#define LEAST_SPACING 6.0
/* Under this spacing, two marks are seldom eyes unless a mouth goes with them. */
#define SURE_SPACING 12.0
/* Of the subpaths that could be features, and of their pairs, only so many of the topmost count. */
#define MOST_CANDIDATES 1000
#define MOST_PAIRS 500
/* Beside eyes, a nose and a mouth, a face may have this many marks: brows, cheeks and freckles. */
#define MOST_MARKS 10
/* How far a cell may be from the skin's color, of 255, and still be skin. */
#define SKIN_TOLERANCE 44
#define LEAST_FULLNESS 0.62
#define LEAST_SKIN_SHARE 0.5

/* What stays the same when a subpath is turned or mirrored. */
typedef struct {
  double area, length;
} Form;

typedef struct {
  GArray *subpaths;
  Form *forms; /* of each of those; the length is 0 until it is measured */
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
is_limb(const MienPart *part)
{
  return part->role != MIEN_PART_PLAIN && !mien_part_is_feature(part);
}

static gboolean
is_shading(const MienPart *part)
{
  double opacity =
      part->opacity * (part->has_color && !part->gradient ? (part->color & 0xff) / 255.0 : 1);

  for (const MienPartGroup *group = part->group; group; group = group->parent)
    opacity *= group->opacity;
  return opacity < 0.6;
}

static MienBox
box_of_role(const GArray *subpaths, MienPartRole role)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);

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
                    fmax(fmax(eyes.bottom + 1, guess->middle.y + 0.8 * unit),
                         guess->mouth.bottom + 0.15 * unit) };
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

static MienLch
lch_of(const MienPart *part)
{
  return mien_color_to_lch(part->gradient ? mien_gradient_mean(part->gradient)
                                          : mien_color_unpack(part->color));
}

static gboolean
is_beak(const MienPart *part)
{
  MienLch color = lch_of(part);

  return part->pen <= 0 && color.chroma > 0.12 && color.hue > 45 && color.hue < 110;
}

/* A belly or a muzzle lies where a mouth would, but is large and pale. */
static gboolean
is_patch(const Guess *guess, const MienSubpath *subpath)
{
  const MienPart *part = subpath->part;

  return part->pen <= 0 && mien_box_height(subpath->box) > 0.55 * guess->spacing &&
         (!part->has_color || lch_of(part).lightness > 0.8) && !is_beak(part);
}

/* `lowest` is how far down its top may be. */
static gboolean
is_under_eyes(const Guess *guess, MienBox box, double lowest)
{
  MienPoint centre = mien_box_centre(box);
  double unit = guess->spacing;

  return fabsf(centre.x - guess->middle.x) <= 0.23 * unit &&
         box.top > guess->middle.y - 0.25 * unit && centre.y > guess->middle.y + 0.12 * unit &&
         box.top < lowest && mien_box_height(box) < 1.1 * unit && mien_box_width(box) < 2 * unit &&
         mien_box_width(box) > 0.08 * unit;
}

/* The highest subpath that is centred under the eyes, and under `above` if there is that. */
static const MienSubpath *
next_below(const Finder *finder, const Guess *guess, const MienSubpath *above)
{
  double lowest =
      above ? above->box.bottom + 0.5 * guess->spacing : guess->middle.y + 1.05 * guess->spacing;
  const MienSubpath *found = NULL;

  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *subpath = finder->candidates->pdata[i];
    MienBox box = subpath->box;

    if (subpath->part->role != MIEN_PART_EYES && subpath->part->role != MIEN_PART_MOUTH &&
        is_under_eyes(guess, box, fmin(lowest, guess->mouth.top)) && !is_patch(guess, subpath) &&
        (!above || mien_box_centre(box).y > above->box.bottom) &&
        (!found || box.top < found->box.top))
      found = subpath;
  }
  return found;
}

/* A cat's mouth is often drawn in two halves. */
static MienBox
with_other_half(const Finder *finder, const Guess *guess, const MienSubpath *half)
{
  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *other = finder->candidates->pdata[i];
    MienBox both = mien_box_union(half->box, other->box);

    if (are_twins(half, other) && fabs(half->box.top - other->box.top) < 1 &&
        mien_box_width(both) > 1.3 * mien_box_width(half->box) &&
        fabsf(mien_box_centre(both).x - guess->middle.x) < 0.1 * guess->spacing)
      return both;
  }
  return half->box;
}

/* What comes first under the eyes is a nose if it is stout, or has more below it. */
static void
find_nose_and_mouth(const Finder *finder, Guess *guess)
{
  const MienSubpath *first = next_below(finder, guess, NULL);

  if (!first)
    return;

  const MienSubpath *second = next_below(finder, guess, first);
  double width = mien_box_width(first->box) / guess->spacing;
  double height = mien_box_height(first->box) / guess->spacing;
  gboolean needs_no_mouth = !mien_box_is_empty(guess->mouth) || is_beak(first->part);
  gboolean has_mouth_below = !needs_no_mouth && second && width < 0.7;

  if (needs_no_mouth || has_mouth_below || (width < 1.6 * height && height < 0.45))
    guess->nose = first->box;
  else
    guess->mouth = with_other_half(finder, guess, first);
  if (has_mouth_below)
    guess->mouth = with_other_half(finder, guess, second);
}

static gboolean
spans_eyes(const Guess *guess, MienBox box)
{
  return mien_box_holds(box, mien_box_centre(guess->eyes[MIEN_LEFT])) &&
         mien_box_holds(box, mien_box_centre(guess->eyes[MIEN_RIGHT]));
}

/* Whether a box is that of something on the face: not its skin, a fringe or the brim of a hat. */
static gboolean
is_on_face(const Guess *guess, MienBox box)
{
  return is_within(box, zone_of(guess)) && !spans_eyes(guess, box) &&
         !(box.left < guess->middle.x && box.right > guess->middle.x &&
           mien_box_centre(box).y < guess->eyes[MIEN_LEFT].top);
}

/* The boxes of all that is on a face. Returns FALSE if that is too much for a face. */
static gboolean
collect_features(const Finder *finder, const Guess *guess, GArray *boxes)
{
  const MienBox main[] = { guess->eyes[MIEN_LEFT], guess->eyes[MIEN_RIGHT], guess->nose,
                           guess->mouth };

  g_array_append_vals(boxes, main, G_N_ELEMENTS(main));
  for (guint i = finder->candidates->len; i-- > 0;) {
    MienBox box = ((const MienSubpath *)finder->candidates->pdata[i])->box;
    gboolean is_new = is_on_face(guess, box);

    for (guint j = 0; j < boxes->len && is_new; j++)
      is_new = !is_within(box, mien_box_grow(g_array_index(boxes, MienBox, j), 1));
    if (is_new)
      g_array_append_val(boxes, box);
    if (boxes->len > G_N_ELEMENTS(main) + MOST_MARKS)
      return FALSE;
  }
  return TRUE;
}

/* Notes the color at a point, unless a feature may cover that. */
static void
sample(const Finder *finder, const GArray *features, double x, double y, GArray *colors)
{
  for (guint i = 0; i < features->len; i++) {
    if (mien_box_holds(mien_box_grow(g_array_index(features, MienBox, i), 0.5), mien_point(x, y)))
      return;
  }
  g_array_append_val(colors, finder->map->colors[mien_cell_at(x, y)]);
}

static double
share_like(const GArray *colors, guint32 color)
{
  guint count = 0;

  for (guint i = 0; i < colors->len; i++)
    count += mien_cell_colors_differ(g_array_index(colors, guint32, i), color) <= SKIN_TOLERANCE;
  return (double)count / MAX(colors->len, 1);
}

/* Whether most of the middle of a face is of one color, which goes round its eyes too. */
static gboolean
has_skin(const Finder *finder, const Guess *guess)
{
  g_autoptr(GArray) features = g_array_new(FALSE, FALSE, sizeof(MienBox));
  g_autoptr(GArray) middle = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) round_eyes = g_array_new(FALSE, FALSE, sizeof(guint32));

  if (!collect_features(finder, guess, features))
    return FALSE;

  for (int row = -1; row <= 6; row++) {
    for (int column = -4; column <= 4; column++)
      sample(finder, features, guess->middle.x + 0.15 * column * guess->spacing,
             guess->middle.y + 0.1 * row * guess->spacing, middle);
  }
  for (int i = 0; i < 24; i++) {
    MienBox eye = guess->eyes[i % 2];
    MienBox ring = mien_box_grow(eye, 1.2 + 0.2 * mien_box_side(eye));

    sample(finder, features, mien_lerp(ring.left, ring.right, (1 + cos(MIEN_TAU * i / 24)) / 2),
           mien_lerp(ring.top, ring.bottom, (1 + sin(MIEN_TAU * i / 24)) / 2), round_eyes);
  }

  MienPoint eye = mien_box_centre(guess->eyes[MIEN_LEFT]);
  guint32 in_eye = finder->map->colors[mien_cell_at(eye.x, eye.y)];
  for (guint i = 0; i < middle->len; i += 3) {
    guint32 color = g_array_index(middle, guint32, i);
    /* The skin shows through glasses, and their frame is round them. */
    gboolean is_lens = in_eye == color && color >> 24 > 0 && !mien_box_is_empty(guess->mouth);

    if (is_lens ? share_like(middle, color) >= LEAST_SKIN_SHARE / 2
                : MIN(share_like(middle, color), share_like(round_eyes, color)) >= LEAST_SKIN_SHARE)
      return TRUE;
  }
  return FALSE;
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

/* Across the eyes, from one edge in the picture to the next. */
static double
width_of_head(const MienDrawingMap *map, const Guess *guess)
{
  double ends[] = { guess->eyes[MIEN_LEFT].left - 1.5, guess->eyes[MIEN_RIGHT].right + 1.5 };

  while (ends[0] > 0 && map->calm.cells[mien_cell_at(ends[0], guess->middle.y)])
    ends[0] -= MIEN_MASK_CELL;
  while (ends[1] < MIEN_BOX && map->calm.cells[mien_cell_at(ends[1], guess->middle.y)])
    ends[1] += MIEN_MASK_CELL;
  return mien_clamp(ends[1] - ends[0], 2 * guess->spacing, 3.5 * guess->spacing);
}

/* Eyes lie on one color, in a head that goes on past them on every side. */
static gboolean
is_on_head(const Finder *finder, const Guess *guess)
{
  double unit = guess->spacing;
  double side = unit / 2 + mien_box_width(guess->eyes[MIEN_LEFT]) / 2 + 0.12 * unit;

  return reach_inside(finder, guess->middle, -1, 0) >= side &&
         reach_inside(finder, guess->middle, 1, 0) >= side &&
         reach_inside(finder, guess->middle, 0, -1) >= 0.6 * unit &&
         reach_inside(finder, guess->middle, 0, 1) >= 0.8 * unit && has_skin(finder, guess);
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

static Form
form_of(const Finder *finder, const MienSubpath *subpath)
{
  Form *form = &finder->forms[subpath - &g_array_index(finder->subpaths, MienSubpath, 0)];

  if (form->length > 0)
    return *form;

  g_autoptr(GArray) edges = mien_edges_new(subpath->path, 0);
  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);

    form->length += mien_point_distance(edge->from, edge->to);
  }
  form->area = fabs(mien_subpath_area(subpath->path));
  return *form;
}

/* The share of its box that a subpath encloses. */
static double
fullness_of(const Finder *finder, const MienSubpath *subpath)
{
  return form_of(finder, subpath).area / area_of(subpath->box);
}

/* An eye is about as full as an ellipse, or else it is a shut one, which is flat. */
static gboolean
has_form_of_eye(const Finder *finder, const MienSubpath *subpath)
{
  double fullness = fullness_of(finder, subpath);

  return subpath->part->pen > 0 || (fullness > LEAST_FULLNESS && fullness < 0.96) ||
         mien_box_width(subpath->box) > 1.25 * mien_box_height(subpath->box);
}

/* Whether something stands in a row with the eyes, as the letters of a word do. */
static gboolean
is_in_row(const Guess *guess, const MienSubpath *eye, const MienSubpath *other)
{
  MienPoint centre = mien_box_centre(other->box);
  double height = mien_box_height(eye->box);

  return other->part->color == eye->part->color &&
         mien_box_width(other->box) > 0.4 * mien_box_width(eye->box) &&
         fabsf(centre.y - guess->middle.y) < 0.25 * height &&
         fabsf(centre.x - guess->middle.x) < 1.6 * guess->spacing &&
         fabs(mien_box_height(other->box) - height) < 0.45 * height &&
         !spans_eyes(guess, other->box);
}

/* Shut eyes and brows are both arcs of one color, and the brows are the upper ones. */
static gboolean
are_brows(const Finder *finder, const Guess *guess, const MienSubpath *left)
{
  if (left->part->pen <= 0 && fullness_of(finder, left) > LEAST_FULLNESS)
    return FALSE;

  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *other = finder->candidates->pdata[i];
    MienPoint centre = mien_box_centre(other->box);

    if (other->part->color == left->part->color && centre.x > left->box.left &&
        other->box.right < guess->middle.x && centre.y > guess->middle.y + 0.1 * guess->spacing &&
        centre.y < guess->middle.y + 0.45 * guess->spacing &&
        mien_box_width(other->box) > 0.6 * mien_box_width(left->box))
      return TRUE;
  }
  return FALSE;
}

static gboolean
differ_by(double a, double b, double share)
{
  return fabs(a - b) > share * fmax(a, b);
}

/* Whether a mark is in the ink of the eyes, and no part of them. */
static gboolean
is_fellow_mark(const Guess *guess, const MienSubpath *eye, const MienSubpath *other)
{
  MienPoint centre = mien_box_centre(other->box);

  return other->part->color == eye->part->color && (other->part->pen > 0) == (eye->part->pen > 0) &&
         !mien_box_holds(guess->eyes[MIEN_LEFT], centre) &&
         !mien_box_holds(guess->eyes[MIEN_RIGHT], centre) && !spans_eyes(guess, other->box);
}

/* Petals, stars and windows go on above the pair. On a face, only brows repeat the eyes there, and
 * only if those are shut. Ears may, but farther off. */
static gboolean
is_repeated_above(const Finder *finder, const Guess *guess, const MienSubpath *eye)
{
  Form form = form_of(finder, eye);
  int copies = 0;
  int above = 0;

  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *other = finder->candidates->pdata[i];
    MienPoint centre = mien_box_centre(other->box);

    if (!is_fellow_mark(guess, eye, other) ||
        differ_by(form_of(finder, other).area, form.area, 0.12) ||
        differ_by(form_of(finder, other).length, form.length, 0.08))
      continue;
    copies++;
    above += centre.y < eye->box.top &&
             mien_point_distance(centre, guess->middle) < 1.15 * guess->spacing;
  }

  gboolean could_be_brows =
      above == 2 && (eye->part->pen > 0 || fullness_of(finder, eye) < LEAST_FULLNESS);
  return above > 0 && copies >= 2 && !could_be_brows;
}

/* A nose hangs down from between the eyes. What rises from there, as a blade does from its guard,
 * is the middle of an emblem. */
static gboolean
flanks_larger_mark(const Finder *finder, const Guess *guess, const MienSubpath *eye)
{
  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *other = finder->candidates->pdata[i];
    MienPoint centre = mien_box_centre(other->box);

    if (is_fellow_mark(guess, eye, other) && other->part->pen <= 0 &&
        fabsf(centre.x - guess->middle.x) < 0.15 * guess->spacing &&
        centre.y < guess->middle.y + 0.05 * guess->spacing && other->box.bottom > eye->box.top &&
        other->box.top < eye->box.top - 0.5 * mien_box_height(eye->box) &&
        mien_box_width(other->box) < 1.1 * guess->spacing &&
        form_of(finder, other).area > 0.9 * form_of(finder, eye).area)
      return TRUE;
  }
  return FALSE;
}

/* A head may tilt, and an eye may wink, but two marks that are neither level nor alike only happen
 * to be near each other, unless a broad mouth goes with them. */
static gboolean
is_chance_pair(const Finder *finder, const Guess *guess, const MienSubpath *left,
               const MienSubpath *right)
{
  gboolean has_broad_mouth = mien_box_width(guess->mouth) > 1.2 * guess->spacing;

  return !has_broad_mouth &&
         fabsf(mien_box_centre(left->box).y - mien_box_centre(right->box).y) >
             0.08 * guess->spacing &&
         left->part->pen <= 0 &&
         differ_by(form_of(finder, left).area, form_of(finder, right).area, 0.18);
}

/* Small slivers that touch a wider mark are a detail of it, as fangs are of a jaw. */
static gboolean
are_details(const Guess *guess)
{
  MienBox eye = guess->eyes[MIEN_LEFT];

  return mien_box_height(eye) > 1.5 * mien_box_width(eye) && guess->spacing < SURE_SPACING &&
         mien_box_width(guess->mouth) > guess->spacing && guess->mouth.top < eye.bottom;
}

/* What was taken for a mouth is of the eyes' size and all but in line, as a letter would be. */
static gboolean
are_letters(const Guess *guess)
{
  MienBox eye = guess->eyes[MIEN_LEFT];

  return !mien_box_is_empty(guess->mouth) && mien_box_centre(guess->mouth).y < eye.bottom &&
         are_near(mien_box_width(guess->mouth), mien_box_width(eye)) &&
         are_near(mien_box_height(guess->mouth), mien_box_height(eye));
}

static gboolean
is_ornament(const Finder *finder, const Guess *guess, const MienSubpath *left,
            const MienSubpath *right)
{
  return !guess->has_pupils &&
         (are_details(guess) || are_letters(guess) || is_chance_pair(finder, guess, left, right) ||
          is_repeated_above(finder, guess, left) || flanks_larger_mark(finder, guess, left));
}

/* Looks for what tells a pair of eyes from a pair of windows or wheels. It scores 0 without. */
static Guess
try_pair(const Finder *finder, const MienSubpath *left, const MienSubpath *right, MienBox mouth)
{
  Guess guess = guess_from_eyes(left->box, right->box);
  gboolean is_named = mien_part_is_feature(left->part) || !mien_box_is_empty(mouth);
  int pupils[2] = { 0 };
  int twins = 0;

  for (guint i = 0; i < finder->candidates->len; i++) {
    const MienSubpath *other = finder->candidates->pdata[i];
    gboolean is_in_either = FALSE;

    for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
      MienBox eye = guess.eyes[side];

      is_in_either |= mien_box_holds(eye, mien_box_centre(other->box));
      pupils[side] += is_within(other->box, eye) && area_of(other->box) < 0.6 * area_of(eye) &&
                      fabs(lch_of(other->part).lightness - lch_of(left->part).lightness) > 0.2;
    }
    /* Brows may match the eyes, but no more than that. */
    if (!is_in_either)
      twins += is_in_row(&guess, left, other) ? 4 : are_twins(left, other);
  }
  guess.has_pupils = pupils[MIEN_LEFT] > 0 && pupils[MIEN_RIGHT] > 0;
  guess.mouth = mouth;
  if ((!is_named &&
       (twins > 3 || !has_form_of_eye(finder, left) || !has_form_of_eye(finder, right))) ||
      (!mien_box_is_empty(mouth) &&
       !is_under_eyes(&guess, mouth, guess.middle.y + 1.6 * guess.spacing)))
    return guess;
  find_nose_and_mouth(finder, &guess);

  int features = !mien_box_is_empty(guess.nose) + !mien_box_is_empty(guess.mouth);
  if (!is_named && (features + guess.has_pupils == 0 ||
                    (guess.spacing < SURE_SPACING && mien_box_is_empty(guess.mouth) &&
                     features + guess.has_pupils < 2) ||
                    !is_on_head(finder, &guess) || is_ornament(finder, &guess, left, right)))
    return guess;

  /* Cheeks are faint, brows are flat, and both are at the wrong height over the mouth. */
  double roundness = fmin(mien_box_height(left->box) / mien_box_width(left->box), 1);
  double drop = mien_box_is_empty(guess.mouth)
                    ? 0.6
                    : (mien_box_centre(guess.mouth).y - guess.middle.y) / guess.spacing;

  guess.score = 4 + 0.5 * features + 1.5 * guess.has_pupils + roundness +
                (guess.has_pupils ? 1.5 : 2.5 * (1 - lch_of(left->part).lightness)) -
                2 * fabs(drop - 0.6) + guess.spacing / 60 - 2 * are_brows(finder, &guess, left);
  return guess;
}

static Guess
best_pair(const Finder *finder, MienBox mouth)
{
  Guess best = { .score = 0 };
  guint tries = 0;

  for (guint i = finder->candidates->len; i-- > 0;) {
    for (guint j = finder->candidates->len; j-- > 0 && tries < MOST_PAIRS;) {
      const MienSubpath *left = finder->candidates->pdata[i];
      const MienSubpath *right = finder->candidates->pdata[j];

      if (!could_be_eyes(left, right) || mien_box_side(left->box) > LARGEST_EYE)
        continue;

      Guess guess = try_pair(finder, left, right, mouth);
      tries++;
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

  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);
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

/* Without its hole, as a lens is in its frame, what stays would be a blot. */
static gboolean
is_hole_in_what_stays(const GArray *subpaths, const MienSubpath *hole, const Guess *guess)
{
  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *other = &g_array_index(subpaths, MienSubpath, i);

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

/* One who names the eyes has said what they are, and then only a second mouth goes with them. */
static void
choose_features(const Finder *finder, const Guess *guess, gboolean has_named_eyes)
{
  MienBox nose = mien_box_grow(guess->nose, 0.5);
  MienBox mouth = mien_box_grow(guess->mouth, 0.15 * guess->spacing);
  gboolean has_glasses = has_bridge(finder, guess);

  for (guint i = 0; i < finder->subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(finder->subpaths, MienSubpath, i);
    MienBox box = subpath->box;
    gboolean is_frame = has_glasses && subpath->part->pen > 0 && box.top - 1 < guess->middle.y &&
                        box.bottom + 1 > guess->middle.y &&
                        !is_within(box, mien_box_grow(guess->eyes[MIEN_LEFT], -1)) &&
                        !is_within(box, mien_box_grow(guess->eyes[MIEN_RIGHT], -1));

    subpath->is_chosen = (has_named_eyes ? is_within(box, mouth) : is_on_face(guess, box)) &&
                         !is_within(box, nose) && !is_frame && !is_limb(subpath->part) &&
                         subpath->part->layer == MIEN_LAYER_FRONT;
  }
  for (guint i = 0; i < finder->candidates->len; i++) {
    MienSubpath *subpath = finder->candidates->pdata[i];

    if (subpath->is_chosen && !mien_part_is_feature(subpath->part))
      subpath->is_chosen = !is_hole_in_what_stays(finder->subpaths, subpath, guess);
  }
}

/* A layer named for the face may be the whole head. Its skin is what fills most of it. */
static MienBox
find_skin(const GArray *subpaths, MienBox layer)
{
  MienBox skin = MIEN_BOX_EMPTY;

  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);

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
  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);
    MienBox box = subpath->box;

    if (subpath->part->role != MIEN_PART_FACE)
      subpath->is_chosen |= mien_part_is_feature(subpath->part);
    else if (is_within(box, mien_box_grow(face->nose, 0.5)))
      subpath->is_chosen = FALSE;
    else if (mien_box_is_empty(skin))
      subpath->is_chosen = TRUE;
    else if (has_eyes)
      subpath->is_chosen = is_on_face(&guess, box) && is_within(box, skin);
    else
      subpath->is_chosen = is_within(box, skin) && area_of(box) < 0.4 * area_of(skin);
  }
}

MienDrawnFace
mien_drawn_face_find(GArray *subpaths, const MienDrawingMap *map, const MienMask *silhouette)
{
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  g_autofree Form *forms = g_new0(Form, subpaths->len);
  Finder finder = { subpaths, forms, map, silhouette, candidates };
  MienBox eyes = box_of_role(subpaths, MIEN_PART_EYES);
  MienBox mouth = box_of_role(subpaths, MIEN_PART_MOUTH);
  MienBox layer = box_of_role(subpaths, MIEN_PART_FACE);
  gboolean has_named_eyes = !mien_box_is_empty(eyes);
  MienDrawnFace face = {
    { MIEN_BOX_EMPTY, MIEN_BOX_EMPTY }, MIEN_BOX_EMPTY, mouth, layer, 0, FALSE
  };

  if (!mien_box_is_empty(layer))
    face.layer = mien_box_union(layer, mien_box_union(eyes, mouth));
  for (guint i = 0; i < subpaths->len; i++) {
    MienSubpath *subpath = &g_array_index(subpaths, MienSubpath, i);
    double side = mien_box_side(subpath->box);

    face.is_named |= mien_part_is_feature(subpath->part);
    if (side >= SMALLEST_EYE && side <= 2 * LARGEST_EYE && !is_limb(subpath->part) &&
        !is_shading(subpath->part) &&
        (mien_box_is_empty(layer) || mien_box_meets(subpath->box, face.layer)) &&
        (subpath->part->layer == MIEN_LAYER_SNOUT || shows(map, subpath)))
      g_ptr_array_add(candidates, subpath);
  }
  if (candidates->len > MOST_CANDIDATES)
    g_ptr_array_remove_range(candidates, 0, candidates->len - MOST_CANDIDATES);

  Guess guess = has_named_eyes ? named_pair(subpaths, eyes) : best_pair(&finder, mouth);
  if (has_named_eyes) {
    guess.mouth = mouth;
    find_nose_and_mouth(&finder, &guess);
  }
  if (has_named_eyes || guess.score > 0) {
    face.eyes[MIEN_LEFT] = guess.eyes[MIEN_LEFT];
    face.eyes[MIEN_RIGHT] = guess.eyes[MIEN_RIGHT];
    face.nose = guess.nose;
    face.width = width_of_head(map, &guess);
    face.mouth = guess.mouth;
    choose_features(&finder, &guess, has_named_eyes);
    /* The eyes go inside the lenses. */
    for (int side = MIEN_LEFT; side <= MIEN_RIGHT && has_bridge(&finder, &guess); side++)
      face.eyes[side] = mien_box_grow(face.eyes[side], -0.2 * mien_box_size(face.eyes[side]));
  }
  choose_named(subpaths, &face);
  return face;
}
