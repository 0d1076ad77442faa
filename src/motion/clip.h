/* Curves of named parameters over time. Immutable, and shared. Times are in seconds. */
#pragma once

#include <glib.h>

/* How a curve gets to a key from the one before. The numbers are those of motion3.json. */
typedef enum {
  MIEN_INTERPOLATION_LINE = 0,
  MIEN_INTERPOLATION_BEZIER = 1,
  MIEN_INTERPOLATION_STEP = 2,
  MIEN_INTERPOLATION_INVERSE_STEP = 3,
  MIEN_INTERPOLATION_SAMPLE, /* a line, but a hold before a step of much of the parameter's range */
} MienInterpolation;

typedef struct {
  MienInterpolation interpolation;
  float time, value;
  float handle_times[2], handle_values[2];
} MienKey;

typedef enum {
  MIEN_TARGET_PARAMETER,
  MIEN_TARGET_EYE_BLINK, /* whichever parameters a body blinks with */
  MIEN_TARGET_LIP_SYNC,
  MIEN_TARGET_SWITCH, /* a part's switch, or MIEN_ID_OPACITY; it has no fades */
} MienTarget;

/* The whole figure's, under a name that no file gives to anything else. */
#define MIEN_ID_OPACITY "Model:Opacity"

typedef struct {
  MienTarget target;
  char *id;
  double fade_in, fade_out; /* negative for those of the clip */
  GArray *keys;             /* at least one, in order of time */
} MienCurve;

typedef struct {
  double duration;
  double period; /* of a loop, which may have one frame more to go back to its start */
  double fade_in, fade_out;
  gboolean states_fade_in, states_fade_out; /* whether its file gave them */
  gboolean has_even_beziers; /* time runs evenly along them, whatever their handles say */
  gboolean is_miscounted;
  gboolean is_generic; /* made for any body, as the built-in ones and those of packs are */
  const char *flaw;    /* static: a warning about something that was left out, or NULL */
  GArray *curves;
} MienClip;

/* Reads a .motion3.json or a .mtn file, told apart by their contents. */
MienClip *mien_clip_read(GBytes *bytes, const char *source, GError **error);
/* A clip with the same curves. A negative fade stays as it is. */
MienClip *mien_clip_with_fades(const MienClip *clip, double fade_in, double fade_out);
MienClip *mien_clip_ref(MienClip *clip);
void mien_clip_unref(MienClip *clip);

/* `range` is from the parameter's least value to its most. */
double mien_clip_value(const MienClip *clip, const MienCurve *curve, double time, double range);
/* The same for a clip that loops. */
double mien_clip_looped_value(const MienClip *clip, const MienCurve *curve, double time,
                              double range);

/* How far a fade has got, from 0 to 1, so many seconds into it. */
double mien_fade(double seconds, double length);

/* A clip starts with no fades given, and a curve with no keys. */
MienClip *mien_clip_new(void);
MienCurve *mien_clip_add_curve(MienClip *clip, MienTarget target, const char *id);

/* The limit on values and times. */
#define MIEN_CLIP_LARGEST_NUMBER 1e6

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienClip, mien_clip_unref)
