/* All of a Live2D model but its motions and expressions. Immutable once it is shared. */
#pragma once

#include "bodies/live2d/model-manifest.h"
#include "bodies/live2d/part-groups.h"
#include "bodies/live2d/physics.h"
#include "motion/parameter.h"

typedef struct {
  char *name;
  guint mesh;
} MienHitArea;

/* In the rig's units. */
typedef struct {
  MienBox face;     /* round the eyes and the mouth */
  MienBox portrait; /* a square round the head and shoulders */
  MienBox close_up; /* a tighter one, for when there are few pixels */
  MienBox whole;    /* round the figure and its scenery */
  double floor;     /* the art is cut off just below this y, as a bust is; or HUGE_VAL */
} MienLandmarks;

typedef struct MienFaceTracker MienFaceTracker;

/* It owns all that it points at. */
typedef struct {
  MienRig *rig;
  GPtrArray *textures;         /* of MienTexture; NULL if the model was only scanned */
  MienPhysics *physics;        /* or NULL */
  MienPartGroups *part_groups; /* or NULL */
  GArray *hit_areas;           /* of MienHitArea */

  /* One for each of the rig's parameters, and then one for each of its parts. */
  double *initial_values;
  double *widest_values; /* as MienParameter's `widest` */
  char **names;          /* for people to read */
  const char **roles; /* the standard id that it stands for under another name, or NULL; static */
  float *initial_opacities;

  GArray *blink_group, *lip_group; /* of parameters' indices, as ints; either may be empty */

  MienLandmarks landmarks;
  GArray *face_meshes; /* of guints: those that show at rest in the face's box; may be empty */

  MienFaceTracker *face_tracker;
  GArray *reach; /* see reach.h */
} MienModel;

/* Takes the rig. It starts with the rig's own values and opacities, and nothing else. */
MienModel *mien_model_new(MienRig *rig);
MienModel *mien_model_ref(MienModel *model);
void mien_model_unref(MienModel *model);

/* Fills in hit areas, first values, names, roles and groups. `vtube` is a vtube.json and `display`
 * a cdi3.json; either may be NULL. Ids that the rig lacks are skipped. */
void mien_model_set_up(MienModel *model, const MienManifest *manifest, const cJSON *vtube,
                       const cJSON *display);

/* Without them, a motion's curve for a part is that part's opacity. */
gboolean mien_model_has_part_groups(const MienModel *model);

/* The parameter that has a standard id or stands for it, or -1. */
int mien_model_find_in_role(const MienModel *model, const char *id);

/* Whether a clip or an expression would change how the model looks at rest. */
gboolean mien_model_shows_clip(const MienModel *model, const MienClip *clip);
gboolean mien_model_shows_expression(const MienModel *model, const MienExpression *expression);

/* Writes one for each of the rig's. */
void mien_model_list_parameters(const MienModel *model, MienParameter *parameters);

typedef struct {
  const char *name; /* of a parameter */
  gboolean rises;
  gboolean is_standard; /* by its id or its role */
} MienParameterChange;

/* What an expression visibly changes from rest, as MienParameterChange. */
GArray *mien_model_list_changes(const MienModel *model, const MienExpression *expression);

/* How many times over its triangles cover its canvas at rest. A frame's cost grows with that. */
double mien_model_measure_overdraw(const MienModel *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienModel, mien_model_unref)
