/* A spec once it is read, for the files that read, check and build it. No mistake stops the
 * reading: each becomes a finding, and the value's default takes its place. */
#pragma once

#include "base/json.h"
#include "bodies/lowpoly/literal.h"
#include "bodies/lowpoly/space.h"
#include "bodies/lowpoly/spec.h"

#define MIEN_NO_BONE (-1)

/* Angles are in degrees. */
typedef struct {
  guint line;
  double extrude, rotate;
  MienVector scale, translate;
  double bulge_sides, bulge_front;
  double tilt_x, tilt_y;
} MienStep;

typedef struct {
  MienVector offset, rotation;
} MienPlacement;

/* A tube as it is described: that of a part, a thumb or a finger. */
typedef struct {
  char *label; /* of a thumb or finger, or else NULL */
  int bone;
  guint sides; /* 0 after an error */
  double radius;
  gboolean caps[2]; /* at the start, and at the end */
  gboolean is_rigid, has_instances;
  GArray *steps;      /* of MienStep */
  GArray *placements; /* of MienPlacement */
} MienForm;

typedef struct {
  const MienLiteral *literal; /* its key is the part's name */
  int bone;
  gboolean is_mirror;
  GArray *forms; /* of MienForm, its own first. A mirror shares its source's. NULL after an error */
  double triangles; /* before welding */
  double cost;      /* the same, but a tube without triangles counts too */
} MienPart;

typedef struct {
  const MienSpecOptions *options;
  char *source;
  char *subject; /* what is being read, such as "part 'head'", or NULL */
  guint finding_count;
  gboolean has_failed;
  GArray *bones;       /* of MienBone */
  GArray *twins;       /* of int: for each bone, the one that mirrors it */
  GTree *bone_numbers; /* names to indices, plus one. No choice of names can slow a tree */
  GArray *parts;       /* of MienPart */
} MienPlan;

void mien_plan_set_subject(MienPlan *plan, const char *kind, const char *name);
void mien_plan_report(MienPlan *plan, guint line, MienSeverity severity, const char *code,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);
/* An "invalid-field" error, which names the value's key. */
void mien_plan_refuse(MienPlan *plan, const MienLiteral *value, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* "; did you mean …?" for a name that is not among the keys of a tree, or else nothing. */
char *mien_plan_hint(const MienPlan *plan, GTree *names, const char *name);

/* Warns of each key of a dict that is not in a list, or is given twice. */
void mien_plan_check_keys(MienPlan *plan, const MienLiteral *dict, const char *const *keys);
/* Warns of each of some keys that a dict has, since `reason` makes them do nothing. */
void mien_plan_check_unread(MienPlan *plan, const MienLiteral *dict, const char *const *keys,
                            const char *reason);

/* For all of these, a value that is NULL is absent, and no mistake. */
const MienLiteral *mien_plan_require(MienPlan *plan, const MienLiteral *dict, const char *key);
gboolean mien_plan_expect(MienPlan *plan, const MienLiteral *value, MienLiteralKind kind);
const MienLiteral *mien_plan_first_item(MienPlan *plan, const MienLiteral *list);
const char *mien_plan_read_name(MienPlan *plan, const MienLiteral *value);
gboolean mien_plan_read_flag(MienPlan *plan, const MienLiteral *value, gboolean fallback);
double mien_plan_read_number(MienPlan *plan, const MienLiteral *value, double fallback);
/* Returns how many numbers the list has, or 0 after a mistake. */
guint mien_plan_read_numbers(MienPlan *plan, const MienLiteral *list, guint fewest, guint most,
                             double *numbers);
gboolean mien_plan_read_vector(MienPlan *plan, const MienLiteral *list, MienVector *vector);

void mien_plan_read_skeleton(MienPlan *plan, const MienLiteral *skeleton);
int mien_plan_find_bone(const MienPlan *plan, const char *name);
/* Reports a name that no bone has. */
int mien_plan_read_bone_name(MienPlan *plan, const MienLiteral *value);
/* The bone on the other side. One in the middle is its own. */
int mien_plan_find_opposite(const MienPlan *plan, int bone);

void mien_plan_read_parts(MienPlan *plan, const MienLiteral *parts);
MienStep mien_plan_read_step(MienPlan *plan, const MienLiteral *value);
void mien_plan_check_joints(MienPlan *plan);

/* Fills a sculpture that has its bones, unless it finds an error. */
void mien_plan_build(MienPlan *plan, MienSculpture *sculpture);

static inline MienBone *
mien_plan_bone(const MienPlan *plan, int index)
{
  return &g_array_index(plan->bones, MienBone, index);
}
