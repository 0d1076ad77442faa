/* Poses, as faces/ describes them: values for some of a look's parameters, and moves on top. */
#pragma once

#include "face/values.h"
#include "motion/life.h"

/* When a value of a pose applies. */
typedef enum {
  MIEN_WHEN_ALWAYS = 0,
  MIEN_WHEN_SOBER = 1 << 0, /* the eyes have no pupils, and so must do more by their shape */
  MIEN_WHEN_QUIET = 1 << 1, /* there are no hands or props */
} MienWhen;

/* Who plays a pose. */
typedef struct {
  guint when; /* those that hold */
  const MienFamily *family;
} MienPoseConditions;

/* An emotion replaces a state's face, adds to its stance, and uses its hands if they are free. */
typedef enum {
  MIEN_REGION_FACE = 1 << 0,
  MIEN_REGION_STANCE = 1 << 1,
  MIEN_REGION_HANDS = 1 << 2,
} MienPoseRegion;

typedef enum {
  MIEN_WAVE_DRIFT, /* slow and never repeating; it stops with the breath */
  MIEN_WAVE_SWAY,  /* a sine */
  /* These come in bursts. */
  MIEN_WAVE_WAG,   /* a sine that swells and dies away */
  MIEN_WAVE_SHAKE, /* one that starts at once */
  MIEN_WAVE_PULSE, /* out, a hold if there is time, and back */
  MIEN_WAVE_HOP,   /* a crouch, a jump and a squashed landing */
} MienWave;

typedef struct {
  guint parameter;
  MienPoseRegion region;
  MienWave wave;
  double amount;
  double period;
  double times; /* periods in a burst */
  double after; /* seconds by which the burst is late */
  double every; /* seconds from one burst to the next, or 0 for one alone */
} MienMove;

typedef struct MienPose MienPose;

struct MienPose {
  const char *name;
  const MienPose *base; /* what it changes, or NULL */
  GArray *values;
  GArray *moves;              /* of MienMove */
  const MienArt *prop, *sign; /* or NULL */
  guint regions;              /* those that it or its base has values for */
  gboolean has_mouth;         /* or else the look's resting one shows */
};

/* Both hold MienPose. */
extern MienTable mien_emotions_table;
extern MienTable mien_eyes_table;

/* The keys that this reads. */
#define MIEN_POSE_KEYS "like", "pose", "sober", "faces", "quiet", "moves", "prop", "sign"
/* `base` is what it starts from unless it has a `like`, and may be NULL. It must be built in. */
MienPose mien_pose_read(MienJson json, const char *name, const MienPose *base, MienEntries *known);
void mien_pose_clear(MienPose *pose);
/* Returns an array of MienMove. */
GArray *mien_moves_read(MienJson list);

/* Sets the pose's values in some regions. Those of the stance are added, times a weight. */
void mien_pose_apply(const MienPose *pose, MienPoseConditions conditions, guint regions,
                     double stance_weight, MienLookValues *values);

/* The seconds that one burst takes, and is late by. */
double mien_move_length(const MienMove *move);
