/* What the mixer needs of a body: named parameters, their targets, and a drawing of them. */
#pragma once

#include <mien/mien-hud.h>
#include <mien/mien-look.h>
#include <mien/mien-mouth.h>

#include "motion/life.h"
#include "motion/parameter.h"
#include "scene/scene.h"

/* All that the host has asked for. Names are canonical; those of the state and eyes last for ever.
 */
typedef struct {
  const MienLook *look;
  MienTheme theme;
  MienFraming framing;
  gboolean high_contrast, right_to_left;
  const char *state;
  const char *eyes;       /* NULL leaves them to the state */
  const MienMouth *mouth; /* likewise */
  const MienHud *hud;     /* or NULL */
  double turn, tilt, roll;
  double gaze_x, gaze_y;
  gboolean head_follows_gaze;
  const char *emotion; /* canonical, or NULL; the director acts on it, and not the body */
  gboolean is_lip_synced;
  gboolean breathing;
  gboolean reduced_motion;
  gboolean is_staged; /* it lives by the caller's clock and its phase, as all on a stage do */
  double loop;        /* seconds after which the motion comes back to its start, or 0 */
} MienDirection;

/* The square from the origin to (size, size), in logical pixels. */
typedef struct {
  double size;
  double scale; /* device pixels to each of those */
  double disc;  /* the radius of a round frame about it, for a portrait to fill, or 0 */
} MienView;

/* A package's own adjustment of how its model is framed. Offsets are in sides of the view. */
typedef struct {
  double scale;
  double offset_x, offset_y;
} MienDisplay;

typedef struct MienBody MienBody;

typedef struct {
  /* Takes a direction, at an age, and returns how it is to be lived. With `snap` there is no
   * transition. The body keeps no pointer into the direction. */
  MienIdleMotion (*direct)(MienBody *body, const MienDirection *direction, double age,
                           gboolean snap);

  /* Writes every parameter's target. It must be a pure and continuous function of the moment. */
  void (*pose)(const MienBody *body, const MienMoment *moment, double *values);

  /* Seconds until the body moves by itself: 0 while it does, and infinity if it will not. */
  double (*next_change)(const MienBody *body, const MienMoment *moment);

  /* Draws inside a view. */
  void (*draw)(const MienBody *body, const MienMoment *moment, const double *values, MienView view,
               MienScene *scene);

  /* Appends the frame as text for a terminal. */
  void (*write)(const MienBody *body, const MienMoment *moment, const double *values,
                GString *text);

  void (*free)(MienBody *body);

  /* The rest may be NULL. */

  /* For a body with a memory, such as swinging hair. `step` moves that on by the body's step
   * length, or with `restarts` puts it where those values would leave it. `follow` writes what it
   * drives, from the step before the last, at 0, to the last, at 1. */
  void (*step)(MienBody *body, const double *values, gboolean restarts);
  void (*follow)(MienBody *body, double along, double *values);

  /* A box round the eyes and the mouth, in a view. */
  MienBox (*find_face)(const MienBody *body, MienView view);
  /* The name of the hit area at a point in a view, or NULL. */
  const char *(*hit_test)(const MienBody *body, const double *values, MienView view,
                          MienPoint point);
} MienBodyClass;

struct MienBody {
  const MienBodyClass *klass;
  const MienParameter *parameters;
  guint parameter_count;
  double step_length;      /* in seconds, if it has `step` */
  gboolean is_mirrored;    /* its left is the page's right, by the last direction */
  gboolean is_self_taught; /* it shows every state by itself, and stock moves were made for it */
};

/* Cuts the open group to the view's round frame. */
void mien_view_erase_outside_disc(MienView view, MienScene *scene);

/* A `write` for a body that has no text of its own: its drawing, in half-blocks. */
void mien_body_write_picture(const MienBody *body, const MienMoment *moment, const double *values,
                             GString *text);

/* Whether hosts are told of a parameter. The rest of a mark's are its own business, and may change.
 */
static inline gboolean
mien_body_offers(const MienBody *body, guint parameter)
{
  const MienParameter *own = &body->parameters[parameter];

  return !own->is_private && (!body->is_self_taught || g_str_has_prefix(own->id, "Param"));
}
