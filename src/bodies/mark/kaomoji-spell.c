#include "bodies/mark/kaomoji-spell.h"

#include "base/name.h"
#include "face/nose.h"

#define FILE_PATH "faces/kaomoji.json"
#define SHUT 0.45

/* Up to four strings: a pair, or for eyes the plain pair and then the cute one. */
typedef struct {
  const char *at[4];
} Glyphs;

static void
read_glyphs(MienJson json, const char *name, gpointer entry)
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

static double
eye_distance(const MienEye *a, const MienEye *b)
{
  return square(a->width - b->width) + square(a->height - b->height) + square(a->lid - b->lid) +
         3 * square(a->slope - b->slope) + square(a->bow - b->bow) + square(a->peak - b->peak) +
         square((a->angle - b->angle) / 30) + 4 * square(a->cross - b->cross) +
         square(a->star - b->star) + square(a->dx - b->dx) + square(a->dy - b->dy) / 2;
}

static const char *
spell_eye(const MienFaceValues *face, int side, gboolean is_cute)
{
  const char *const *names = mien_table_names(&mien_eyes_table);
  MienEye shown = mien_face_eye(face, side);
  const MienEye *eye = &shown;
  int index = 2 * is_cute + side;
  const char *nearest = names[0];
  double least = HUGE_VAL;

  /* An eye that is a line already does not blink. */
  if (face->eye_open[side] < SHUT && eye->height > 0.5)
    return glyph(&eyes, "blink", index);

  /* A wink is last and has no eye of its own, so it loses every tie. */
  for (guint i = 0; names[i]; i++) {
    const MienEyes *named = mien_table_entry(&mien_eyes_table, i);
    double distance = eye_distance(eye, &(is_cute ? named->cute : named)->sides[side]);

    if (distance < least) {
      least = distance;
      nearest = names[i];
    }
  }
  return glyph(&eyes, nearest, index);
}

/* Width counts for little, since cute mouths are small ones of the same forms. */
static double
mouth_distance(const MienMouth *a, const MienMouth *b)
{
  return square(a->width - b->width) / 6 + square(a->bend - b->bend) + square(a->open - b->open) +
         6 * square(a->wave - b->wave) + square(a->skew - b->skew) / 4 + square(a->dy - b->dy) / 8;
}

static const char *
spell_mouth(const MienFaceValues *face, gboolean is_cute)
{
  const char *const *names = mien_table_names(&mien_mouths_table);
  MienLips lips = mien_face_lips(face);
  const char *nearest = "cat";
  double least = HUGE_VAL;

  for (guint i = 0; names[i] && (lips.cat < 0.5 || lips.mouth.open > 0.5); i++) {
    const MienLips *named = mien_table_entry(&mien_mouths_table, i);
    double distance = mouth_distance(&lips.mouth, &named->mouth);

    if (distance < least) {
      least = distance;
      nearest = names[i];
    }
  }
  return glyph(&mouths, nearest, is_cute);
}

MienKaomoji
mien_kaomoji_spell(const MienMarkFrame *frame)
{
  const MienFaceValues *face = &frame->values.face;
  const MienShape *shape = mien_crossfade_heaviest(frame->shapes, frame->moment.age).item;
  const MienNose *nose = mien_crossfade_heaviest(frame->noses, frame->moment.age).item;
  gboolean is_cute = face->cute_blend > 0.5;
  gboolean has_mouth = face->cute_blend + face->line_blend > 0.5;

  return (MienKaomoji){
    .slots = {
      [MIEN_SLOT_OPEN] = glyph(&brackets, shape->name, 0),
      [MIEN_SLOT_LEFT_EYE] = spell_eye(face, MIEN_LEFT, is_cute),
      [MIEN_SLOT_NOSE] = nose && face->line_blend > 0.5 ? glyph(&noses, nose->name, 0) : "",
      [MIEN_SLOT_MOUTH] = has_mouth ? spell_mouth(face, is_cute) : " ",
      [MIEN_SLOT_RIGHT_EYE] = spell_eye(face, MIEN_RIGHT, is_cute),
      [MIEN_SLOT_CLOSE] = glyph(&brackets, shape->name, 1),
      [MIEN_SLOT_SIGN] = glyph(&signs, frame->state->name, 0),
    },
    .lean = mien_clamp(face->turn / 30 + face->gaze_x / 2, -1, 1),
  };
}
