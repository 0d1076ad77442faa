/* What the mixer needs of a body: named parameters, their targets, and a drawing of them. */
#pragma once

#include <mien/mien-hud.h>
#include <mien/mien-look.h>
#include <mien/mien-mouth.h>
#include <string.h>

#include "motion/life.h"
#include "motion/parameter.h"
#include "scene/scene.h"

/* The plain values that a host sets, which copy and compare as one. It has no padding. */
typedef struct {
  const char *eyes; /* lasts for ever; NULL leaves them to the state */
  MienMouth mouth;
  double turn, tilt, roll;
  double gaze_x, gaze_y;
  guint64 count; /* of unread messages; a narrower type would leave padding */
  gboolean has_mouth, head_follows_gaze;
  MienTheme theme;
  MienFraming framing;
  gboolean high_contrast, right_to_left;
  gboolean breathing, blinks_at_rest, resting, reduced_motion;
} MienSettings;

static inline gboolean
mien_settings_equal(const MienSettings *a, const MienSettings *b)
{
  return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

typedef struct MienState MienState;

/* All that the host has asked for. Names are canonical.
 *
 * The host's emotion goes to the director. A body gets the built-in emotion to show now instead,
 * which lasts for ever too. That is NULL for neutral, while an expression shows, and for a body
 * without `has_own_states`. */
typedef struct {
  const MienLook *look;
  const MienHud *hud; /* or NULL */
  const MienState *state;
  MienCatalog *package_catalog; /* has states that the look's catalog lacks, or is NULL */
  const char *emotion;          /* or NULL */
  const GPtrArray *worn;        /* of MienExpression, or NULL */
  MienSettings settings;
  gboolean is_lip_synced;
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
typedef struct MienOverlay MienOverlay;

/* Where a body's badge goes. */
typedef enum {
  MIEN_OVERLAY_ABOVE,  /* on the body, with a disc behind it */
  MIEN_OVERLAY_BESIDE, /* in room that the body leaves */
  MIEN_OVERLAY_OWN,    /* the body draws its whole overlay, to give it the body's own style */
} MienOverlayPlace;

typedef struct {
  /* Takes a direction, at an age, and returns its idle motion. With `snap` there is no
   * transition. Its state and the entries of its look last until the next call, and nothing else of
   * it does. */
  MienIdleMotion (*direct)(MienBody *body, const MienDirection *direction, double age,
                           gboolean snap);

  /* Writes every parameter's target. It must be a pure and continuous function of the moment. */
  void (*pose)(const MienBody *body, const MienMoment *moment, double *values);

  /* Seconds until the body moves by itself: 0 while it does, and infinity if it will not. */
  double (*next_change)(const MienBody *body, const MienMoment *moment);

  /* Draws inside a view. */
  void (*draw)(const MienBody *body, const MienMoment *moment, const double *values, MienView view,
               MienScene *scene);

  /* A box round the eyes and the mouth, as they are drawn in a view. */
  MienBox (*find_face)(const MienBody *body, const MienMoment *moment, const double *values,
                       MienView view);

  void (*free)(MienBody *body);

  /* The rest may be left out. */

  MienOverlayPlace overlay_place;
  /* With hands, props or a belt, in place of a badge. Any other body is given the core state of a
   * user's state, with its badge. */
  gboolean can_act;
  /* The color of the overlay, for a body whose colors blend. */
  MienColor (*accent)(const double *values);
  /* Whether it shows a whole figure, which a dial then shrinks. It crops any other round. */
  gboolean (*shows_whole)(const MienBody *body, MienView view);

  /* Appends the frame as text for a terminal, in place of its drawing in half-blocks. */
  void (*write)(const MienBody *body, const MienMoment *moment, const double *values,
                GString *text);

  /* For a body with a memory, such as swinging hair. `step` moves that on by the body's step
   * length, or with `restarts` puts it where those values would leave it. `follow` writes what it
   * drives, from the step before the last, at 0, to the last, at 1. */
  void (*step)(MienBody *body, const double *values, gboolean restarts);
  void (*follow)(MienBody *body, double along, double *values);

  /* For a body that some values would hide or carry out of view. `limit` holds back what Mien has
   * added to the `authored` values, which are those of the body's own files and of the host.
   * `shows_face` is too slow to call for every frame. */
  void (*limit)(const MienBody *body, const double *authored, double *values);
  gboolean (*shows_face)(const MienBody *body, const double *values);

  /* The name of the hit area at a point in a view, or NULL. */
  const char *(*hit_test)(const MienBody *body, const double *values, MienView view,
                          MienPoint point);
} MienBodyClass;

struct MienBody {
  const MienBodyClass *klass;
  const MienParameter *parameters;
  guint parameter_count;
  double step_length;   /* in seconds, if it has `step` */
  gboolean is_mirrored; /* its left is the page's right, by the last direction */
  gboolean
      has_own_states; /* it shows every state and emotion by itself, and built-in moves suit it */
  /* If all bodies of its kind have the same parameters, a static pointer that starts as NULL, where
   * mixers keep what they found among those. Otherwise NULL. */
  gpointer *standards;

  /* Set by mien_overlay_attach(). The mixer calls this after each `direct`. */
  MienOverlay *overlay;
  void (*direct_overlay)(MienBody *body, const MienDirection *direction, double age, gboolean snap);
};

/* Cuts the open group to a disc in the middle of a view. The stroke is wide enough to take the
 * corners of the square round the disc. */
static inline void
mien_view_erase_outside(MienView view, double radius, MienScene *scene)
{
  MienPath *ring = mien_scene_scratch(scene);

  mien_path_add_ellipse(ring, mien_point(view.size / 2, view.size / 2), 1.5 * radius, 1.5 * radius);
  mien_scene_erase(scene, mien_path_view(ring), &MIEN_IDENTITY,
                   (MienStyle){ .opacity = 1, .pen = (float)radius });
}

/* Whether hosts are told of a parameter. The rest of a mark's are its own business, and may change.
 */
static inline gboolean
mien_body_offers(const MienBody *body, guint parameter)
{
  const MienParameter *own = &body->parameters[parameter];

  return !own->is_private && (!body->has_own_states || g_str_has_prefix(own->id, "Param"));
}
