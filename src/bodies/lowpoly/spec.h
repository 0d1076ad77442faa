/* From the text of a low-poly spec to its skinned mesh. */
#pragma once

#include <mien/mien-findings.h>

#include "bodies/lowpoly/skinned-mesh.h"

/* It takes the error. The code is static. */
typedef void (*MienSpecReportFunc)(MienSeverity severity, const char *code, GError *error,
                                   gpointer data);

typedef struct {
  gboolean is_strict;   /* warnings are errors */
  gboolean counts_lids; /* as triangles, in the tally and against the budget */
  MienSpecReportFunc report;
  gpointer data;
} MienSpecOptions;

/* After an error, these count what could be read. */
typedef struct {
  guint64 triangles;
  guint bones;
} MienSpecTally;

/* Reports all that is wrong, and returns NULL if any of it is an error. `tally` may be NULL. */
MienSkinnedMesh *mien_spec_build(GBytes *bytes, const char *source, const MienSpecOptions *options,
                                 MienSpecTally *tally);

/* Tells a spec from JSON of other kinds. */
gboolean mien_spec_recognize(GBytes *bytes);
