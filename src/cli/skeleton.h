/* The upper body of a humanoid in an FBX file, and its animation. Times are in seconds. */
#pragma once

#include <assimp/cimport.h>
#include <glib.h>

typedef struct CliSkeleton CliSkeleton;

typedef enum {
  CLI_BONE_HIPS,
  CLI_BONE_CHEST, /* the top of the spine */
  CLI_BONE_HEAD,
  CLI_BONE_LEFT_ARM,
  CLI_BONE_RIGHT_ARM,
  CLI_BONE_LEFT_HAND, /* or the forearm, for want of one */
  CLI_BONE_RIGHT_HAND,
  CLI_BONE_COUNT,
} CliBone;

/* In the figure's own axes, whatever the file's: x is to its left, y is up and z is ahead. */
typedef struct {
  struct aiMatrix3x3 turn; /* from the rest pose */
  struct aiVector3D position;
} CliPlacing;

#define CLI_AT_REST (-1.0)

CliSkeleton *cli_skeleton_new(GBytes *fbx, const char *source, GError **error);
void cli_skeleton_free(CliSkeleton *skeleton);

double cli_skeleton_duration(const CliSkeleton *skeleton);
gboolean cli_skeleton_has(const CliSkeleton *skeleton, CliBone bone);
/* A bone that is absent does not turn. */
CliPlacing cli_skeleton_place(const CliSkeleton *skeleton, CliBone bone, double time);

/* Warns of what moves in the file and has no part in placing the upper body over the hips. */
void cli_skeleton_warn_of_the_rest(const CliSkeleton *skeleton, const char *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliSkeleton, cli_skeleton_free)
