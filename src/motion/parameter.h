/* Every body is a set of named numbers. */
#pragma once

#include "base/spring.h"

/* Which spring a value follows to a new target. */
typedef enum {
  MIEN_PACE_QUICK, /* eyes and mouths */
  MIEN_PACE_EVEN,  /* blends, which must not overshoot */
  MIEN_PACE_LOOSE, /* the pose, which swings a little past */
  MIEN_PACE_LATE,  /* hands and hats, which follow it and swing further */
  MIEN_PACE_COUNT,
} MienPace;

typedef struct {
  const char *id;
  double min, max, initial;
  MienPace pace;
  gboolean wraps;         /* past one end it comes round from the other */
  gboolean blinks, talks; /* if none of a body's does, those of the standard ids do */
  gboolean is_private;    /* it is not among the body's capabilities */
  guint part_group;       /* its part's group, of whose parts one shows at a time */
  const char *part;       /* the part that it switches on, or NULL */
  const char *role;       /* the standard id that it stands for under another name, or NULL */
  double widest;          /* for a lid that shuts again on its way to 1, where it is open; or 0 */
} MienParameter;

/* The Live2D ids that the mixer drives on any body that has them. Angles are in degrees.
 * Positive is towards the right of the screen, and up. */
#define MIEN_ID_ANGLE_X "ParamAngleX"
#define MIEN_ID_ANGLE_Y "ParamAngleY"
#define MIEN_ID_ANGLE_Z "ParamAngleZ"
#define MIEN_ID_EYE_BALL_X "ParamEyeBallX"
#define MIEN_ID_EYE_BALL_Y "ParamEyeBallY"
#define MIEN_ID_EYE_L_OPEN "ParamEyeLOpen"
#define MIEN_ID_EYE_R_OPEN "ParamEyeROpen"
#define MIEN_ID_MOUTH_OPEN_Y "ParamMouthOpenY"
#define MIEN_ID_BREATH "ParamBreath"
/* Our own: from -1, for rounded lips, to 1, for wide ones. */
#define MIEN_ID_MOUTH_SPREAD "mouthSpread"

MienSpring mien_pace_spring(MienPace pace);
/* The seconds that it waits, after a change of state, for those that lead. */
double mien_pace_delay(MienPace pace);

/* The index of an id in a table, or -1. */
int mien_parameter_find(const MienParameter *parameters, guint count, const char *id);
/* The same for an id from a file, which may be in Cubism 2's spelling: PARAM_ANGLE_X. */
int mien_parameter_match(const MienParameter *parameters, guint count, const char *id);

double mien_parameter_confine(const MienParameter *parameter, double value);

/* Parameters that move as one, by their indices. */
typedef struct {
  guint count;
  int *at;
} MienGroup;

MienGroup mien_parameters_that_blink(const MienParameter *parameters, guint count);
MienGroup mien_parameters_that_talk(const MienParameter *parameters, guint count);
gboolean mien_group_has(const MienGroup *group, int index);
void mien_group_clear(MienGroup *group);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienGroup, mien_group_clear)
