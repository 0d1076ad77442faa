/* The rigs that tests/fixtures/live2d/make-test-rigs.py writes. */
#pragma once

#include "bodies/live2d/rig.h"
#include "support/support.h"

#define assert_close(actual, expected)                                                             \
  cr_assert(fabs((double)(actual) - (expected)) < 1e-3, "%s is %g, not %g", #actual,               \
            (double)(actual), (double)(expected))

GBytes *rigs_bytes(const char *name);
MienRig *rigs_read(const char *name, GError **error);
MienRig *rigs_load(const char *name);

/* Single quotes stand for double ones. */
GBytes *rigs_json(const char *text);

/* Reads `rounds` damaged copies of a moc. Each must be refused with a message, or else evaluate to
 * a frame that keeps the promises of scene/mesh.h. Returns how many were refused. */
guint rigs_damage(GBytes *bytes, guint rounds);
