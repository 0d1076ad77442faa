#include "face/mouth.h"

#include <string.h>

#include "base/error.h"
#include "base/number.h"

#define FIELD_COUNT 6
/* The share of an opening that is above the centre line, in a level mouth and in a smile. */
#define UPPER_SHARE 0.45
#define SMILE_UPPER_SHARE 0.18
/* A lip is short lines, since strokers tear curves that are tighter than their pen. The count is
 * even, so that the cusp of a cat mouth is a point. */
#define LINES_A_LIP 24
/* The lines at each corner that a tongue leaves free. */
#define TONGUE_MARGIN 6

G_DEFINE_BOXED_TYPE(MienMouth, mien_mouth, mien_mouth_copy, mien_mouth_free)

static MienMouth
mouth_from(const double *numbers)
{
  return (MienMouth){ numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5] };
}

gboolean
mien_mouth_check(const MienMouth *mouth, GError **error)
{
  return mien_check_range("a mouth's width", mouth->width, 0, 4, error) &&
         mien_check_range("a mouth's bend", mouth->bend, -3, 3, error) &&
         mien_check_range("a mouth's open", mouth->open, 0, 4, error) &&
         mien_check_range("a mouth's wave", mouth->wave, -2, 2, error) &&
         mien_check_range("a mouth's skew", mouth->skew, -1, 1, error) &&
         mien_check_range("a mouth's dy", mouth->dy, -2, 2, error);
}

static void
read_lips(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  const char *const *fields =
      MIEN_JSON_KEYS("width", "bend", "open", "wave", "skew", "dy", /* and then */ "cat", "tooth");
  double numbers[FIELD_COUNT + 2];
  MienLips *lips = entry;
  GError *error = NULL;

  mien_json_allow_keys(json, fields);
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    numbers[i] = mien_json_number(mien_json_get(json, fields[i]), -4, 4, 0);
  *lips = (MienLips){ mouth_from(numbers), .cat = numbers[FIELD_COUNT],
                      .tooth = numbers[FIELD_COUNT + 1] };
  if (!mien_mouth_check(&lips->mouth, &error))
    mien_json_take_error(json, error);
}

MienTable mien_mouths_table =
    MIEN_TABLE("faces/mouths.json", "mouths", "mouth", MienLips, read_lips);
MienTable mien_rest_mouths_table =
    MIEN_TABLE("faces/mouths.json", "restMouths", "rest mouth", MienLips, read_lips);

/**
 * mien_mouth_copy:
 * @self: a mouth
 *
 * Copies a mouth to the heap.
 *
 * Returns: (transfer full): the copy
 */
MienMouth *
mien_mouth_copy(const MienMouth *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_memdup2(self, sizeof *self);
}

/**
 * mien_mouth_free:
 * @self: (transfer full): a mouth from [method@Mouth.copy]
 *
 * Frees a mouth.
 */
void
mien_mouth_free(MienMouth *self)
{
  g_free(self);
}

/**
 * mien_mouth_parse:
 * @text: a name such as `smile`, or `width,bend,open,wave,skew,dy`
 * @mouth: (out caller-allocates): the mouth, which an error leaves as it was
 * @error: return location for an error
 *
 * Looks up a named mouth, or reads its six numbers.
 *
 * Returns: whether the text was a mouth
 */
gboolean
mien_mouth_parse(const char *text, MienMouth *mouth, GError **error)
{
  g_return_val_if_fail(text != NULL, FALSE);
  g_return_val_if_fail(mouth != NULL, FALSE);

  double numbers[FIELD_COUNT];

  if (!strpbrk(text, ",0123456789")) {
    const MienLips *named = mien_table_find(&mien_mouths_table, text, error);

    if (named)
      *mouth = named->mouth;
    return named != NULL;
  }

  if (!mien_number_parse_list(text, numbers, FIELD_COUNT)) {
    g_autofree char *quoted = mien_quote(text);

    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "%s is not a mouth; give a name, or six finite numbers as "
                     "width,bend,open,wave,skew,dy",
                     quoted);
  }

  MienMouth parsed = mouth_from(numbers);
  if (!mien_mouth_check(&parsed, error))
    return FALSE;
  *mouth = parsed;
  return TRUE;
}

static double
blend_field(double from, double to, double amount)
{
  /* Exact at both ends, and rounding never takes it past either. */
  return mien_clamp(from * (1 - amount) + to * amount, MIN(from, to), MAX(from, to));
}

/**
 * mien_mouth_blend:
 * @self: a mouth
 * @other: another mouth
 * @amount: from 0 for @self to 1 for @other; it is clamped to that, and NaN counts as 0
 * @result: (out caller-allocates): the blend, which may be one of the two
 *
 * Blends two mouths, field by field.
 */
void
mien_mouth_blend(const MienMouth *self, const MienMouth *other, double amount, MienMouth *result)
{
  g_return_if_fail(self != NULL);
  g_return_if_fail(other != NULL);
  g_return_if_fail(result != NULL);

  amount = fmin(fmax(amount, 0), 1);
  *result = (MienMouth){
    blend_field(self->width, other->width, amount), blend_field(self->bend, other->bend, amount),
    blend_field(self->open, other->open, amount),   blend_field(self->wave, other->wave, amount),
    blend_field(self->skew, other->skew, amount),   blend_field(self->dy, other->dy, amount),
  };
}

/* The sine of each step of a lip, up to a right angle. */
static const double SINES[LINES_A_LIP / 2 + 1] = {
  0,
  0.130526192220052,
  0.258819045102521,
  0.38268343236509,
  0.5,
  0.608761429008721,
  0.707106781186547,
  0.793353340291235,
  0.866025403784439,
  0.923879532511287,
  0.965925826289068,
  0.99144486137381,
  1,
};

static inline double
sine_of_step(int step)
{
  int in_lip = step % LINES_A_LIP;
  double sine = SINES[MIN(in_lip, LINES_A_LIP - in_lip)];

  return step / LINES_A_LIP % 2 ? -sine : sine;
}

/* Steps run over the upper lip from the left corner, and back under the lower. Stepping by angle
 * makes the lens an exact ellipse, and puts more points into the corners. Writes the points on the
 * plate from step `first` to `last`, and returns their count. */
static guint
trace(const MienPlacedMouth *placed, int first, int last, MienPoint *points)
{
  const MienLips *lips = placed->lips;
  const MienMouth *mouth = &lips->mouth;
  double upper = mien_lerp(UPPER_SHARE, SMILE_UPPER_SHARE, mien_clamp(4 * mouth->bend, 0, 1));
  guint count = 0;

  for (int step = first; step <= last; step += placed->has_few_pixels ? 2 : 1) {
    double level = -sine_of_step(step + LINES_A_LIP / 2);
    double lens = sine_of_step(step);
    double arch = lens * lens;
    double u = level + mouth->skew * arch / 2;
    double lobe = 4 * fabs(level) * (1 - fabs(level));
    double bow = mien_lerp(arch, lobe * (1.25 - 0.25 * lobe), lips->cat);
    double centre =
        mouth->dy + mouth->bend * bow + (mouth->wave != 0 ? mouth->wave * sin(G_PI * u) : 0);
    double opening = mouth->open * lens * (lens > 0 ? upper : 1 - upper);

    points[count++] = mien_point(placed->origin.x + placed->unit * (lips->dx + u * mouth->width),
                                 placed->origin.y + placed->unit * (centre - opening));
  }
  return count;
}

static MienPoint
trace_point(const MienPlacedMouth *placed, int step)
{
  MienPoint point;

  trace(placed, step, step, &point);
  return point;
}

static void
add_lines(MienPath *path, const MienPlacedMouth *mouth, int first, int last)
{
  MienPoint points[2 * LINES_A_LIP];
  guint count = trace(mouth, first, last, points);

  mien_plate_project_all(mouth->plate, points, count);
  mien_path_move_to(path, points[0]);
  mien_path_lines_to(path, points + 1, count - 1);
}

gboolean
mien_mouth_add_path(MienPath *path, const MienPlacedMouth *mouth)
{
  gboolean is_open = mouth->lips->mouth.open > 1e-3;

  add_lines(path, mouth, 0, is_open ? 2 * LINES_A_LIP - 1 : LINES_A_LIP);
  if (is_open)
    mien_path_close(path);
  return is_open;
}

void
mien_mouth_add_tongue(MienPath *path, const MienPlacedMouth *mouth)
{
  const int first = LINES_A_LIP + TONGUE_MARGIN;
  const int last = 2 * LINES_A_LIP - TONGUE_MARGIN;
  MienPoint right = trace_point(mouth, first);
  MienPoint left = trace_point(mouth, last);
  MienPoint crest =
      mien_point_lerp(mien_mouth_bottom(mouth), trace_point(mouth, LINES_A_LIP / 2), 0.55);
  /* The handles of an arch with its crest there. */
  double rise = (crest.y - (left.y + right.y) / 2) * 4 / 3;
  MienPoint arch[] = { mien_point(mien_lerp(left.x, right.x, 0.2), left.y + rise),
                       mien_point(mien_lerp(left.x, right.x, 0.8), right.y + rise), right };

  add_lines(path, mouth, first, last);
  mien_plate_project_all(mouth->plate, arch, G_N_ELEMENTS(arch));
  mien_path_curve_to(path, arch[0], arch[1], arch[2]);
  mien_path_close(path);
}

MienPoint
mien_mouth_bottom(const MienPlacedMouth *mouth)
{
  return trace_point(mouth, 3 * LINES_A_LIP / 2);
}
