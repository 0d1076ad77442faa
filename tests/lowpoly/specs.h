/* Builds specs for the tests, and asks about their skinned meshes. */
#pragma once

#include "bodies/lowpoly/math3d.h"
#include "support/support.h"

/* Two upright bones, each a metre long, and a pair of arms. The parts start on line 2. */
#define SPEC_OF(parts)                                                                             \
  "SPEC = {'tri_budget': 1e6, 'skeleton': [{'bone': 'low', 'head': [0,0,1], 'tail': [0,0,2]},"     \
  "{'bone': 'high', 'parent': 'low', 'head': [0,0,2], 'tail': [0,0,3]},"                           \
  "{'bone': 'arm_L', 'parent': 'low', 'head': [-1,0,1.5], 'tail': [-2,0.3,1]},"                    \
  "{'bone': 'arm_R', 'mirror': 'arm_L'}], 'parts': {\n" parts "}}"
/* Since the last of equal keys counts, `more` can replace any. */
#define PART(name, more)                                                                           \
  "'" name "': {'bone': 'low', 'base': 'square(4)', 'base_radius': 0.1, "                          \
  "'steps': [{'extrude': 1}], " more "},"

/* Asserts that there is no error. */
MienSkinnedMesh *spec_build(const char *text);
MienSkinnedMesh *spec_build_file(const char *path);
/* A line for each finding: "error code: a.py:2: message". */
char *spec_findings(const char *text);

MienVector spec_position(const MienSkinnedMesh *mesh, guint vertex);
const MienTube *spec_tube(const MienSkinnedMesh *mesh, const char *name);
const MienTriangle *spec_triangle(const MienSkinnedMesh *mesh, guint index);
