/* What a character's author has bound to each intent. Immutable once it is shared. */
#pragma once

#include "face/shelf.h"
#include "motion/lip-sync.h"

typedef enum {
  MIEN_SELECTION_UNSET, /* the first clip, but idle ones take turns */
  MIEN_SELECTION_FIRST,
  MIEN_SELECTION_RANDOM,
  MIEN_SELECTION_WEIGHTED,
} MienSelection;

/* A clip by its file, or if that is NULL by its group and index. */
typedef struct {
  char *file;
  char *group;
  guint index;
  double weight;
} MienClipName;

typedef struct {
  GArray *motions; /* of MienClipName */
  MienSelection selection;
  gboolean loops;           /* for a state */
  char *emotion;            /* for a state: a canonical name, or NULL */
  char *expression;         /* for an emotion: its id, or NULL */
  double fade_in, fade_out; /* of that, in seconds; negative for its own */
  int priority;             /* 0 for the default */
  gboolean is_interruptible;
  char **fallback; /* canonical intents, or NULL for the default chain */
} MienBinding;

typedef struct {
  MienShelf *bindings; /* by intent */
  MienLipTuning lip_tuning;
} MienProfile;

MienProfile *mien_profile_new(void);
MienProfile *mien_profile_ref(MienProfile *profile);
void mien_profile_unref(MienProfile *profile);

/* Makes or replaces the binding of a canonical intent, with the defaults. The profile owns it, and
 * every string that is put in it. */
MienBinding *mien_profile_bind(MienProfile *profile, const char *intent);
/* `profile` may be NULL. */
const MienBinding *mien_profile_find(const MienProfile *profile, const char *intent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienProfile, mien_profile_unref)
