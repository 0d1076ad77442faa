/* Reads a spec's literal tree into bones and parts. No mistake stops the parser: each becomes a
 * finding, and the value's default is used. */
#pragma once

#include "base/json.h"
#include "bodies/lowpoly/literal.h"
#include "bodies/lowpoly/math3d.h"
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
} MienTubePlacement;

/* The description of a tube: a part's own, or a thumb's or a finger's. */
typedef struct {
  char *label; /* of a thumb or finger, or else NULL */
  int bone;
  guint sides; /* 0 after an error */
  double radius;
  gboolean caps[2]; /* at the start, and at the end */
  gboolean is_rigid, has_instances;
  GArray *steps;      /* of MienStep */
  GArray *placements; /* of MienTubePlacement */
} MienTubeShape;

typedef struct {
  const MienLiteral *literal; /* its key is the part's name */
  int bone;
  gboolean is_mirror;
  GArray *shapes;   /* its own first; a mirror shares its source's; NULL after an error */
  double triangles; /* before welding */
  double cost;      /* the same, but a tube without triangles counts too */
} MienPart;

typedef struct {
  const MienSpecOptions *options;
  char *source;
  GStringChunk *names; /* the mesh's */
  GArray *bones;       /* of MienBone */
  GArray *twins;       /* of int: for each bone, the one that mirrors it */
  GTree *bone_numbers; /* name to index plus one; a tree has no hash collisions */
  GArray *parts;       /* of MienPart */
  char *subject;       /* what is being read, such as "part 'head'", or NULL */
  guint finding_count;
  gboolean has_failed;
} MienSpecParser;

void mien_spec_set_subject(MienSpecParser *parser, const char *kind, const char *name);
void mien_spec_report(MienSpecParser *parser, guint line, MienSeverity severity, const char *code,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);
/* An "invalid-field" error, which names the value's key. */
void mien_spec_refuse(MienSpecParser *parser, const MienLiteral *value, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Warns of each key of a dict that is not in a list, or is given twice. */
void mien_spec_check_keys(MienSpecParser *parser, const MienLiteral *dict, const char *const *keys);
/* Warns of any of `keys` that a dict has, since `reason` makes them do nothing. */
void mien_spec_check_unread(MienSpecParser *parser, const MienLiteral *dict,
                            const char *const *keys, const char *reason);

/* In these, a NULL value is an absent one, and not a mistake. */
const MienLiteral *mien_spec_require(MienSpecParser *parser, const MienLiteral *dict,
                                     const char *key);
gboolean mien_spec_expect(MienSpecParser *parser, const MienLiteral *value, MienLiteralKind kind);
gboolean mien_spec_read_flag(MienSpecParser *parser, const MienLiteral *value, gboolean fallback);

void mien_spec_read_skeleton(MienSpecParser *parser, const MienLiteral *skeleton);
/* The mirror image of a bone. A bone on the center line is its own. */
int mien_spec_find_opposite(const MienSpecParser *parser, int bone);

void mien_spec_read_parts(MienSpecParser *parser, const MienLiteral *parts);

/* In mesh-builder.c. Fills a mesh that has its bones already, unless it finds an error. */
void mien_spec_build_mesh(MienSpecParser *parser, MienSkinnedMesh *mesh);

static inline MienBone *
mien_spec_bone(const MienSpecParser *parser, int index)
{
  return &g_array_index(parser->bones, MienBone, index);
}
