/* A sculpture made ready for drawing: closed, of a bounded size, and with its neighbours known.
 *
 * Its axes are the viewer's, with x to the right, y up and z out of the page. Its longest side is
 * 1, and it stands on y = 0, round the y axis. */
#pragma once

#include "bodies/lowpoly/affine.h"
#include "bodies/lowpoly/sculpture.h"

/* A sculpture with more is simplified. */
#define MIEN_MOST_FACETS 8000
#define MIEN_NO_TWIN G_MAXUINT

/* Edge `3 * facet + i` runs from a facet's corner i to its next, counter-clockwise. */
typedef struct {
  guint corners[3];
  guint twins[3]; /* the edge that runs the other way, or MIEN_NO_TWIN */
  guint polygon;  /* neighbours in the list that share it are shaded as one */
  guint tube;
} MienFacet;

typedef struct {
  MienSculpture *sculpture;
  MienAxes from_sculpture;
  MienBounds bounds;
  MienSkinVertex *vertices;
  MienFacet *facets;
  guint vertex_count, facet_count;
} MienShell;

MienShell *mien_shell_new(MienSculpture *sculpture);
void mien_shell_free(MienShell *shell);

/* How far forward a tube is at a point of the front view, at rest. -HUGE_VAL if it is not there. */
double mien_shell_depth(const MienShell *shell, guint tube, double x, double y);
/* The tube that is foremost there, or -1. */
int mien_shell_foremost(const MienShell *shell, double x, double y);

/* Moves each vertex by the maps of its bones. */
void mien_shell_skin(const MienShell *shell, const MienAxes *bones, MienVector *points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienShell, mien_shell_free)
