/* Turns loudness, visemes or text into the shape of a mouth. Times are in seconds on the mixer's
 * clock. */
#pragma once

#include "motion/viseme.h"

typedef struct {
  gboolean is_enabled;
  char **parameter_ids; /* NULL for the body's own */
  double gain, gate, curve;
  double attack, release, delay; /* in seconds */
  double weight;
  gboolean overwrites;      /* where it would add */
  gboolean prefers_visemes; /* to audio, when it is given both */
  char *form_id;            /* what spreads and rounds the lips, or NULL for the body's own */
} MienLipTuning;

#define MIEN_LIP_TUNING_DEFAULT                                                                    \
  {                                                                                                \
    TRUE, NULL, 4, 0.015, 0.65, 0.035, 0.09, 0, 0.8, FALSE, FALSE, NULL                            \
  }

typedef struct MienLipSync MienLipSync;

MienLipSync *mien_lip_sync_new(void);
void mien_lip_sync_free(MienLipSync *sync);

/* Of the ways to move the mouth, the best that has been used since the last stop is followed, and
 * the others are ignored. Text is the worst. */
void mien_lip_sync_stop(MienLipSync *sync, const MienLipTuning *tuning, double now);

/* Holds a root-mean-square level from now on, in place of any audio that is waiting. */
void mien_lip_sync_set_level(MienLipSync *sync, const MienLipTuning *tuning, double level,
                             double now);

/* Queues interleaved samples, from -1 to 1, after those that are waiting or else from now. The
 * result is the same however the audio is cut into calls. */
void mien_lip_sync_add_audio(MienLipSync *sync, const MienLipTuning *tuning, const float *samples,
                             gsize count, guint channels, guint rate, double now);

/* These queue too. Text that would wait for more than about a second is left out. */
void mien_lip_sync_add_viseme(MienLipSync *sync, const MienLipTuning *tuning, MienViseme viseme,
                              double seconds, double now);
void mien_lip_sync_add_text(MienLipSync *sync, const MienLipTuning *tuning, const char *text,
                            double now);

MienViseme mien_lip_sync_value(const MienLipSync *sync, double now);
gboolean mien_lip_sync_is_moving(const MienLipSync *sync, double now);
/* Whether the mouth is shut, with nothing waiting. */
gboolean mien_lip_sync_is_silent(const MienLipSync *sync, double now);
/* Seconds of speech that are yet to play. */
double mien_lip_sync_backlog(const MienLipSync *sync, double now);
