/* Finds a model's face in its pixels, as those that change when its eyes or its mouth are forced
 * open and shut. It uses the public API alone, so it shares nothing with the code that it checks.
 */
#pragma once

#include <mien/mien.h>

/* From the best to the worst. */
typedef enum {
  FACE_IN_FRAME,
  FACE_ASLEEP,
  FACE_TOO_SMALL,
  FACE_AT_EDGE,
  FACE_MISSING,
} FaceVerdict;

/* Judges the current frame at a size. Any parameter that was set is unset. */
FaceVerdict face_check_frame(MienCharacter *character, int side);

typedef struct {
  FaceVerdict verdict;
  int side;
  double seconds; /* negative for the still */
} FaceResult;

/* The worst of a state's still and six seconds of its animation, at 48 and 128 px. Shut or small
 * eyes count only in the still of `idle`. */
FaceResult face_check_state(MienPackage *package, const char *state);

/* A character in a state, as it is at the time of a result. */
MienCharacter *face_check_replay(MienPackage *package, const char *state, double seconds);
