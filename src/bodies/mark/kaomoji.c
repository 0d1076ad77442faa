#include "bodies/mark/frame.h"

#include "base/name.h"
#include "face/color-spec.h"
#include "face/features.h"
#include "face/nose.h"

/* Picks the characters of a kaomoji from faces/kaomoji.json. They follow the face's parameters, so
 * whatever moves a vector face moves this one. */

/* In the order that they are written. */
typedef enum {
  MIEN_SLOT_LEFT_HAND,
  MIEN_SLOT_OPEN,
  MIEN_SLOT_LEFT_EYE,
  MIEN_SLOT_NOSE,
  MIEN_SLOT_MOUTH,
  MIEN_SLOT_RIGHT_EYE,
  MIEN_SLOT_CHEEK, /* a sign on the face, such as sweat */
  MIEN_SLOT_CLOSE,
  MIEN_SLOT_RIGHT_HAND,
  MIEN_SLOT_SIGN, /* of the state */
  MIEN_SLOT_COUNT,
} MienSlot;

/* An empty slot is "". The strings last for ever. */
typedef struct {
  const char *slots[MIEN_SLOT_COUNT];
  double lean; /* -1 to 1: how far the face is to the left or right in its brackets */
} MienKaomoji;

#define FILE_PATH "faces/kaomoji.json"
#define SHUT 0.45

/* Up to four strings: a pair, or for eyes the plain pair and then that of a face with colors. */
typedef struct {
  const char *at[4];
} Glyphs;

static void
read_glyphs(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  Glyphs *glyphs = entry;
  guint count = 0;

  if (mien_json_is_string(json)) {
    glyphs->at[0] = g_intern_string(mien_json_string(json, ""));
    return;
  }
  if (mien_json_length(json) > G_N_ELEMENTS(glyphs->at))
    mien_json_fail(json, "too many strings");
  MIEN_JSON_FOREACH (item, mien_json_first_item(json))
    glyphs->at[count++] = g_intern_string(mien_json_string(item, ""));
}

static MienTable brackets = MIEN_TABLE(FILE_PATH, "brackets", "shape", Glyphs, read_glyphs);
static MienTable eyes = MIEN_TABLE(FILE_PATH, "eyes", "eyes", Glyphs, read_glyphs);
static MienTable emotions = MIEN_TABLE(FILE_PATH, "emotions", "emotion", Glyphs, read_glyphs);
static MienTable cheeks = MIEN_TABLE(FILE_PATH, "cheeks", "sign", Glyphs, read_glyphs);
static MienTable noses = MIEN_TABLE(FILE_PATH, "noses", "nose", Glyphs, read_glyphs);
static MienTable mouths = MIEN_TABLE(FILE_PATH, "mouths", "mouth", Glyphs, read_glyphs);
static MienTable signs = MIEN_TABLE(FILE_PATH, "signs", "state", Glyphs, read_glyphs);

/* What a table lacks, such as a user's shape, gets its first entry. */
static const char *
glyph(MienTable *table, const char *name, int index)
{
  int found = mien_name_index(mien_table_names(table), name);
  const Glyphs *glyphs = mien_table_entry(table, (guint)MAX(found, 0));

  return glyphs->at[index];
}

static double
square(double value)
{
  return value * value;
}

/* Where the gaze points counts as a part of the eye. */
static double
eye_distance(const MienFaceValues *face, const MienFaceValues *other, int side)
{
  MienEye a = mien_face_eye(face, side);
  MienEye b = mien_face_eye(other, side);
  double open = (1 - a.shut) * (1 - b.shut);

  return 4 * square(a.shut - b.shut) + 4 * square(a.cross - b.cross) + 2 * square(a.star - b.star) +
         2 * square(a.heart - b.heart) +
         a.shut * b.shut *
             (square(a.bow - b.bow) + square(a.peak - b.peak) + square((a.angle - b.angle) / 45)) +
         open * (12 * square(a.size - b.size) + 6 * square(a.lid - b.lid) +
                 3 * square(a.slope - b.slope) + square(a.cheek - b.cheek) +
                 square(a.pupil - b.pupil) + square(face->gaze_x - other->gaze_x) / 3 +
                 square(face->gaze_y - other->gaze_y) / 3);
}

/* Those of the named eyes or the emotion that are nearest. A wink is the last of the eyes and has
 * none of its own, so it loses every tie. */
static const char *
spell_eye(const MienMarkFrame *frame, int side, gboolean has_colors)
{
  const MienFaceValues *face = &frame->values.face;
  MienPoseConditions conditions = { face->layout.pupil > 0.25 ? 0 : MIEN_WHEN_SOBER,
                                    frame->family };
  MienTable *const sources[][2] = { { &mien_eyes_table, &eyes },
                                    { &mien_emotions_table, &emotions } };
  int index = 2 * has_colors + side;
  const char *nearest = "";
  double least = HUGE_VAL;
  MienFaceValues unblinked = *face;

  unblinked.eye_open[side] = 1;
  mien_eyes_even_out(unblinked.eyes);
  /* An eye that is a line already does not blink. */
  if (face->eye_open[side] < SHUT && mien_face_eye(&unblinked, side).shut < 0.5)
    return glyph(&eyes, "blink", index);

  for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
    for (const char *const *name = mien_table_names(sources[i][1]); *name; name++) {
      int found = mien_name_index(mien_table_names(sources[i][0]), *name);
      MienLookValues named = mien_look_values_new();

      if (found < 0)
        continue;
      mien_pose_apply(mien_table_entry(sources[i][0], (guint)found), conditions,
                      MIEN_REGION_FACE | MIEN_REGION_STANCE, 1, &named);

      double distance = eye_distance(&unblinked, &named.face, side);
      if (distance < least) {
        least = distance;
        nearest = glyph(sources[i][1], *name, index);
      }
    }
  }
  return nearest;
}

/* Width counts for little, since small mouths have the same forms. */
static double
mouth_distance(const MienMouth *a, const MienMouth *b)
{
  return square(a->width - b->width) / 6 + square(a->bend - b->bend) + square(a->open - b->open) +
         6 * square(a->wave - b->wave) + square(a->skew - b->skew) / 4 + square(a->dy - b->dy) / 8;
}

static const char *
spell_mouth(const MienFaceValues *face, gboolean has_colors)
{
  const char *const *names = mien_table_names(&mien_mouths_table);
  MienLips lips = mien_face_lips(face);
  const char *nearest = "cat";
  double least = HUGE_VAL;

  /* A ripple says more than the bend that it lies on. */
  if (fabs(lips.mouth.wave) > 0.18 && lips.mouth.open < 0.5)
    return glyph(&mouths, "wavy", has_colors);

  for (guint i = 0; names[i] && (lips.cat < 0.5 || lips.mouth.open > 0.5); i++) {
    const MienLips *named = mien_table_entry(&mien_mouths_table, i);
    double distance = mouth_distance(&lips.mouth, &named->mouth);

    if (distance < least) {
      least = distance;
      nearest = names[i];
    }
  }
  return glyph(&mouths, nearest, has_colors);
}

/* From 0 to 1. Only a hand that is up beside the body has a glyph. */
static double
hand_presence(const MienLookValues *values, int side)
{
  MienHandPose hand = mien_look_values_hand(values, side);

  return mien_smoothstep(0.2, 0.7, hand.size) * mien_smoothstep(4, -2, hand.y) *
         mien_smoothstep(MIEN_ART_RADIUS - 4, MIEN_ART_RADIUS, hand.x);
}

/* It gives way to the state's sign, where that says the same. */
static const char *
spell_cheek(const MienMarkFrame *frame, const char *state_sign)
{
  const MienArt *sign = mien_crossfade_heaviest(&frame->fades->signs, frame->moment.age).item;
  const char *cheek = sign ? glyph(&cheeks, sign->name, 0) : "";

  return g_str_equal(cheek, state_sign) ? "" : cheek;
}

static MienKaomoji
kaomoji_spell(const MienMarkFrame *frame)
{
  const MienFaceValues *face = &frame->values.face;
  const MienShape *shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age).item;
  const MienNose *nose = mien_crossfade_heaviest(&frame->fades->noses, frame->moment.age).item;
  gboolean has_face = face->presence > 0.5;
  gboolean has_colors = face->has.colors > 0.5;
  gboolean has_mouth = has_face && (face->has.mouth > 0.5 || face->mouth_open > 0.2);
  const char *state = frame->state->stand_in ? frame->state->core : frame->state->name;
  const char *sign = frame->overlay->badge_mode == MIEN_BADGE_NEVER ? "" : glyph(&signs, state, 0);

  return (MienKaomoji){
    .slots = {
      [MIEN_SLOT_LEFT_HAND] = hand_presence(&frame->values, MIEN_LEFT) > 0.5 ? "\\" : "",
      [MIEN_SLOT_OPEN] = glyph(&brackets, shape->name, 0),
      [MIEN_SLOT_LEFT_EYE] = has_face ? spell_eye(frame, MIEN_LEFT, has_colors) : " ",
      [MIEN_SLOT_NOSE] = nose && face->has.nose > 0.5 ? glyph(&noses, nose->name, 0) : "",
      [MIEN_SLOT_MOUTH] = has_mouth ? spell_mouth(face, has_colors) : " ",
      [MIEN_SLOT_RIGHT_EYE] = has_face ? spell_eye(frame, MIEN_RIGHT, has_colors) : " ",
      [MIEN_SLOT_CHEEK] = has_face ? spell_cheek(frame, sign) : "",
      [MIEN_SLOT_CLOSE] = glyph(&brackets, shape->name, 1),
      [MIEN_SLOT_RIGHT_HAND] = hand_presence(&frame->values, MIEN_RIGHT) > 0.5 ? "/" : "",
      [MIEN_SLOT_SIGN] = sign,
    },
    .lean = mien_clamp(face->turn / 30 + face->gaze_x / 2, -1, 1),
  };
}

/* Lengths are in ems. Each slot has a fixed width, so that a blink or a word moves nothing else. */
#define EYE_WIDTH 0.62
#define NOSE_WIDTH 0.42
#define MOUTH_WIDTH 0.66
#define HAND_WIDTH 0.36
#define SIGN_WIDTH 0.85
#define LEAN_ROOM 0.1
#define MIDDLE_HEIGHT 0.33
#define HALF_HEIGHT 0.68
#define WEIGHT 0.035

/* These are in the box's units. */
#define PLAIN_SPAN 94.0
#define BUBBLE_SPAN 80.0
#define LARGEST_EM 34.0
#define BUBBLE_RADIUS 20.0
#define READOUT_EM 13.0
#define LEAST_SIZE_FOR_READOUT 48
/* The share of the free width that a readout may take. A bubble's tail has the rest. */
#define READOUT_SPAN (7.0 / 12)

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

void
mien_kaomoji_write(const MienMarkFrame *frame, GString *text)
{
  MienKaomoji kaomoji = kaomoji_spell(frame);

  for (MienSlot slot = 0; slot < MIEN_SLOT_COUNT; slot++) {
    if ((slot == MIEN_SLOT_LEFT_EYE && kaomoji.lean > 0.45) ||
        (slot == MIEN_SLOT_CLOSE && kaomoji.lean < -0.45))
      g_string_append_c(text, ' ');
    g_string_append(text, kaomoji.slots[slot]);
  }
  if (frame->overlay->dials.readout)
    g_string_append_printf(text, " %s", frame->overlay->dials.readout);
}

/* How far a state with a sign has come in. Those are the states with an effect. */
static double
sign_presence(const MienMarkFrame *frame)
{
  return fmin(mien_overlay_presence(frame->overlay, frame->moment.age, FALSE) +
                  mien_overlay_presence(frame->overlay, frame->moment.age, TRUE),
              1);
}

static double
slot_width(const MienMarkFrame *frame, MienSlot slot, const MienSymbol *glyphs)
{
  switch (slot) {
  case MIEN_SLOT_LEFT_EYE:
  case MIEN_SLOT_RIGHT_EYE:
    return EYE_WIDTH;
  case MIEN_SLOT_NOSE:
    return glyphs->width > 0 ? NOSE_WIDTH * mien_smoothstep(0.5, 1, frame->values.face.has.nose)
                             : 0;
  case MIEN_SLOT_MOUTH:
    return MOUTH_WIDTH * mien_lerp(0.5, 1, frame->values.face.has.mouth);
  case MIEN_SLOT_LEFT_HAND:
  case MIEN_SLOT_RIGHT_HAND:
    return HAND_WIDTH *
           hand_presence(&frame->values, slot == MIEN_SLOT_LEFT_HAND ? MIEN_LEFT : MIEN_RIGHT);
  case MIEN_SLOT_CHEEK:
    return fmin(glyphs->width, EYE_WIDTH) *
           mien_smoothstep(0.5, 1,
                           mien_crossfade_heaviest(&frame->fades->signs, frame->moment.age).weight);
  case MIEN_SLOT_SIGN:
    return SIGN_WIDTH * sign_presence(frame);
  default:
    return glyphs->width;
  }
}

/* A slot as it stands in the line, which starts at the origin. */
typedef struct {
  const MienLettering *lettering; /* or NULL, if it is too small to show */
  MienMatrix matrix;
} PlacedSlot;

/* Returns the line's width. */
static double
place_slots(const MienMarkFrame *frame, PlacedSlot *slots)
{
  const MienFaceValues *face = &frame->values.face;
  MienKaomoji kaomoji = kaomoji_spell(frame);
  double nod = -0.14 * mien_clamp(face->tilt / 25 + face->gaze_y / 2, -1, 1);
  double x = 0;

  for (MienSlot slot = 0; slot < MIEN_SLOT_COUNT; slot++) {
    const MienSymbol *glyphs = mien_text_symbol(kaomoji.slots[slot], frame->overlay->fonts);
    gboolean is_feature = slot > MIEN_SLOT_OPEN && slot < MIEN_SLOT_CLOSE;
    double width = slot_width(frame, slot, glyphs);
    double scale = fmin(width * (is_feature ? 1.2 : 1) / fmax(glyphs->width, 1e-3), 1);

    x += slot == MIEN_SLOT_LEFT_EYE || slot == MIEN_SLOT_CLOSE ? LEAN_ROOM / 2 : 0;

    MienMatrix matrix = {
      scale, 0, 0, scale, x + (width - scale * glyphs->width) / 2, MIDDLE_HEIGHT * scale
    };
    if (is_feature)
      matrix = mien_matrix_move(matrix, LEAN_ROOM * kaomoji.lean, nod);
    slots[slot] = (PlacedSlot){ scale > 0.05 ? glyphs->lettering : NULL, matrix };
    x += width;
  }
  return x;
}

/* Centres the line on the origin. Its outlines are one path, so that a gradient runs across it. */
static void
draw_line(const PlacedSlot *slots, double width, const MienMatrix *to_scene, MienStyle style,
          MienScene *scene)
{
  MienMatrix centred = mien_matrix_move(MIEN_IDENTITY, -width / 2, 0);
  MienPath *path = mien_scene_scratch(scene);

  for (const PlacedSlot *slot = slots; slot < slots + MIEN_SLOT_COUNT; slot++) {
    if (!slot->lettering)
      continue;

    MienMatrix matrix = mien_matrix_then(mien_matrix_then(slot->matrix, centred), *to_scene);
    mien_path_add(path, mien_path_view(slot->lettering->outlines), &slot->matrix);
    mien_lettering_draw_pieces(slot->lettering, scene, &matrix, style);
  }
  mien_path_transform(path, 0, &centred);
  mien_scene_draw(scene, mien_path_view(path), to_scene, style);
}

static void
add_bubble(MienPath *path, MienBox box)
{
  double radius = fmin(BUBBLE_RADIUS, (box.bottom - box.top) / 2);
  double tail = box.left + radius;

  mien_path_move_to(path, mien_point(box.left, box.top + radius));
  mien_path_corner_to(path, mien_point(box.left, box.top), mien_point(box.left + radius, box.top));
  mien_path_line_to(path, mien_point(box.right - radius, box.top));
  mien_path_corner_to(path, mien_point(box.right, box.top),
                      mien_point(box.right, box.top + radius));
  mien_path_line_to(path, mien_point(box.right, box.bottom - radius));
  mien_path_corner_to(path, mien_point(box.right, box.bottom),
                      mien_point(box.right - radius, box.bottom));
  mien_path_line_to(path, mien_point(tail + 17, box.bottom));
  mien_path_quadratic_to(path, mien_point(tail + 10, box.bottom + 9),
                         mien_point(tail - 1, box.bottom + 10));
  mien_path_quadratic_to(path, mien_point(tail + 2, box.bottom + 5), mien_point(tail, box.bottom));
  mien_path_corner_to(path, mien_point(box.left, box.bottom),
                      mien_point(box.left, box.bottom - radius));
  mien_path_close(path);
}

/* Poses something of a half-size round the origin, and keeps it in the box. */
static MienMatrix
pose(const MienMarkFrame *frame, double half_width, double half_height)
{
  const MienLookValues *values = &frame->values;
  const MienPoint origin = { 0, 0 };
  double stretch = 0.03 * values->breath - values->squash;
  MienMatrix matrix =
      mien_matrix_rotate((MienMatrix){ .xx = 1, .yy = 1 + stretch }, values->face.roll, origin);
  double reach_x = fabs(matrix.xx) * half_width + fabs(matrix.xy) * half_height;
  double reach_y = fabs(matrix.yx) * half_width + fabs(matrix.yy) * half_height;
  double room = MIDDLE.x - frame->optics.pixel / 2;
  double fit = fmin(room / fmax(reach_x, reach_y), 1);
  double slack_x = room - fit * reach_x;
  double slack_y = room - fit * reach_y;
  double scale = frame->view.size / MIEN_BOX;

  matrix = mien_matrix_move(mien_matrix_scale(matrix, fit, fit, origin),
                            MIDDLE.x + mien_clamp(values->shift, -slack_x, slack_x),
                            MIDDLE.y + mien_clamp(-values->lift, -slack_y, slack_y));
  return mien_matrix_scale(matrix, scale, scale, origin);
}

static MienPaint
body_paint(const MienInks *inks, MienBox box)
{
  return mien_gradient_across(inks->body_start, inks->body_end,
                              mien_point(inks->gradient_x, inks->gradient_y), box);
}

static void
draw_readout(const MienMarkFrame *frame, MienScene *scene)
{
  MienTextMemo *glyphs = frame->readout_memo;

  mien_text_memo_set(glyphs, frame->overlay->dials.readout,
                     (MienTypeface){ .fonts = frame->overlay->fonts });

  double scale = frame->view.size / MIEN_BOX;
  MienOverlayFrame overlay = mien_mark_frame_overlay(frame);
  MienBox box = mien_overlay_caption_box(&overlay);
  double em = fmin(READOUT_EM, READOUT_SPAN * (box.right - box.left) / fmax(glyphs->width, 1e-3));
  double left = frame->variant == MIEN_VARIANT_BUBBLE
                    ? box.right - 4 - em * glyphs->width
                    : mien_box_centre(box).x - em * glyphs->width / 2;
  double baseline = frame->variant == MIEN_VARIANT_BUBBLE ? 94 : 88;
  MienMatrix matrix = { em * scale, 0, 0, em * scale, left * scale, baseline * scale };

  mien_lettering_draw(glyphs->lettering, scene, &matrix,
                      mien_style_fill(mien_paint_flat(frame->values.inks.accent), 1));
}

void
mien_kaomoji_paint(const MienMarkFrame *frame, MienScene *scene)
{
  const MienInks *inks = &frame->values.inks;
  const MienBox bubble = { -47, -26, 47, 26 };
  gboolean has_bubble = frame->variant == MIEN_VARIANT_BUBBLE;
  MienMatrix to_scene = pose(frame, 48, has_bubble ? bubble.bottom + 11 : HALF_HEIGHT * LARGEST_EM);
  PlacedSlot slots[MIEN_SLOT_COUNT];

  if (has_bubble) {
    MienPath *path = mien_scene_scratch(scene);

    add_bubble(path, bubble);
    mien_scene_draw(scene, mien_path_view(path), &to_scene,
                    mien_style(body_paint(inks, bubble), 1, 2, TRUE));
  }

  double width = place_slots(frame, slots);
  double em = fmin((has_bubble ? BUBBLE_SPAN : PLAIN_SPAN) / width, LARGEST_EM);
  double weight = mien_lerp(1, frame->values.face.line_weight, frame->values.face.has.strokes);
  MienMatrix matrix = mien_matrix_then((MienMatrix){ .xx = em, .yy = em }, to_scene);
  MienPaint paint = has_bubble ? mien_paint_flat(inks->face)
                               : body_paint(inks, (MienBox){ -width / 2, -0.5, width / 2, 0.5 });

  /* A stroke round the glyphs makes them bold in any font. */
  draw_line(slots, width, &matrix, mien_style(paint, 1, WEIGHT * pow(weight, 3), TRUE), scene);
  if (frame->overlay->dials.readout && frame->view.size >= LEAST_SIZE_FOR_READOUT)
    draw_readout(frame, scene);
}
