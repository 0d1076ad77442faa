#include "face-check.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

#define SECONDS 6
#define SECONDS_A_SAMPLE 0.4
/* Of 255, in any channel. */
#define LEAST_CHANGE 16
/* These are in sides of the picture. */
#define MARGIN 0.1
#define NARROWEST_EYES 0.06
#define HIGHEST_MOUTH 0.35

static const int SIDES[] = { 48, 128 };

/* The pixels in which two pictures differ. Lengths are in sides. */
typedef struct {
  double amount;
  double x, y; /* their centroid */
  double extent;
} Change;

static int
pixel_distance(guint32 a, guint32 b)
{
  int most = 0;

  for (int shift = 0; shift < 32; shift += 8)
    most = MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
  return most;
}

static Change
compare(const guint32 *a, const guint32 *b, int side)
{
  Change change = { 0 };
  int left = side;
  int right = 0;
  int top = side;
  int bottom = 0;

  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      int distance = pixel_distance(a[y * side + x], b[y * side + x]);

      if (distance < LEAST_CHANGE)
        continue;
      change.amount += distance;
      change.x += distance * (x + 0.5) / side;
      change.y += distance * (y + 0.5) / side;
      left = MIN(left, x);
      right = MAX(right, x + 1);
      top = MIN(top, y);
      bottom = MAX(bottom, y + 1);
    }
  }
  if (change.amount == 0)
    return change;
  return (Change){ change.amount, change.x / change.amount, change.y / change.amount,
                   (double)MAX(right - left, bottom - top) / side };
}

/* With the parameters of a list, which may be NULL, held at a value. */
static guint32 *
draw(MienCharacter *character, const cJSON *ids, double value, int side)
{
  guint32 *pixels = g_new(guint32, (gsize)side * (gsize)side);
  const cJSON *id;

  cJSON_ArrayForEach (id, ids)
    mien_character_set_parameter(character, id->valuestring, value, NULL);
  mien_character_draw_pixels(character, pixels, side, (gsize)side * sizeof *pixels, 1);
  mien_character_unset_parameter(character, NULL);
  return pixels;
}

static gboolean
is_at_edge(Change change)
{
  return fmax(fabs(change.x - 0.5), fabs(change.y - 0.5)) > 0.5 - MARGIN;
}

/* An expression may put a picture in place of the eyes, and some models cannot blink. */
static FaceVerdict
check_mouth(MienCharacter *character, const cJSON *lips, int side)
{
  g_autofree guint32 *open = draw(character, lips, 1, side);
  g_autofree guint32 *shut = draw(character, lips, 0, side);
  Change mouth = compare(open, shut, side);

  if (mouth.amount == 0)
    return FACE_MISSING;
  return is_at_edge(mouth) || mouth.y < HIGHEST_MOUTH ? FACE_AT_EDGE : FACE_IN_FRAME;
}

static FaceVerdict
check_face(MienCharacter *character, const cJSON *lids, const cJSON *lips, int side)
{
  g_autofree guint32 *open = draw(character, lids, 1, side);
  g_autofree guint32 *shut = draw(character, lids, 0, side);
  Change eyes = compare(open, shut, side);

  if (eyes.amount == 0)
    return check_mouth(character, lips, side);
  if (is_at_edge(eyes))
    return FACE_AT_EDGE;
  if (eyes.extent < NARROWEST_EYES)
    return FACE_TOO_SMALL;

  g_autofree guint32 *plain = draw(character, NULL, 0, side);
  return compare(plain, shut, side).amount < eyes.amount / 3 ? FACE_ASLEEP : FACE_IN_FRAME;
}

FaceVerdict
face_check_frame(MienCharacter *character, int side)
{
  g_autofree char *text = mien_character_dup_capabilities(character);
  cJSON *json = cJSON_Parse(text);
  FaceVerdict verdict = check_face(character, cJSON_GetObjectItem(json, "eyeBlinkParameterIds"),
                                   cJSON_GetObjectItem(json, "lipSyncParameterIds"), side);

  cJSON_Delete(json);
  return verdict;
}

static void
advance(MienCharacter *character, int sample)
{
  mien_character_advance(character, llround(sample * SECONDS_A_SAMPLE * G_USEC_PER_SEC));
}

MienCharacter *
face_check_replay(MienPackage *package, const char *state, double seconds)
{
  MienCharacter *character = mien_character_new(NULL);

  mien_character_set_package(character, package, NULL);
  mien_character_set_state(character, state, NULL);
  for (int sample = 0; sample * SECONDS_A_SAMPLE <= seconds; sample++)
    advance(character, sample);
  return character;
}

FaceResult
face_check_state(MienPackage *package, const char *state)
{
  g_autoptr(MienCharacter) character = face_check_replay(package, state, -1);
  FaceResult worst = { FACE_IN_FRAME, SIDES[0], -1 };

  for (int sample = -1; sample * SECONDS_A_SAMPLE <= SECONDS; sample++) {
    /* An expression may shut the eyes, or leave a blink little to move. */
    gboolean is_plain = sample < 0 && g_str_equal(state, "idle");

    if (sample >= 0)
      advance(character, sample);
    for (gsize i = 0; i < G_N_ELEMENTS(SIDES); i++) {
      FaceVerdict verdict = face_check_frame(character, SIDES[i]);

      if (verdict > worst.verdict && (verdict >= FACE_AT_EDGE || is_plain))
        worst = (FaceResult){ verdict, SIDES[i], sample * SECONDS_A_SAMPLE };
    }
  }
  return worst;
}
