/* What a character's author has bound to each intent. Immutable once it is shared. */
#pragma once

#include "director/intent.h"
#include "face/name-map.h"
#include "face/state.h"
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
  MienNameMap *bindings; /* by intent */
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
/* The intent of a state if that is bound, and else that of its core state. */
char *mien_profile_state_intent(const MienProfile *profile, const MienState *state);

/* The custom names of one kind that are bound, such as "custom.swing". */
char **mien_profile_list_custom(const MienProfile *profile, MienIntentKind kind);
/* As mien_intent_parse_name(), but its error also offers a custom name that is near. */
char *mien_profile_parse_name(const MienProfile *profile, MienIntentKind kind, const char *name,
                              GError **error);
/* Whether a canonical name is a custom one that has no binding. */
gboolean mien_profile_lacks(const MienProfile *profile, MienIntentKind kind, const char *name);
/* The end of a message about such a name: the one that is near, or else the choices. */
char *mien_profile_advise(const MienProfile *profile, MienIntentKind kind, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienProfile, mien_profile_unref)
