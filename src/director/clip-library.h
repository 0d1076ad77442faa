/* The clips and expressions that came with a body. Immutable once it is shared. */
#pragma once

#include "director/profile.h"
#include "motion/clip.h"
#include "motion/expression.h"

typedef struct {
  char *group;
  guint index; /* in that group */
  char *file;  /* relative to the package, with '/' */
  MienClip *clip;
} MienListedClip;

typedef struct {
  char *id;
  char *file;
  MienExpression *expression;
} MienListedExpression;

/* Items by their exact name, and by a case-folded or shortened one. */
typedef struct {
  GHashTable *exact, *alike;
} MienLookup;

MienLookup mien_lookup_new(void);
void mien_lookup_clear(MienLookup *lookup);

typedef struct {
  GArray *clips;
  GArray *expressions;
  GHashTable *group_sizes;
  MienLookup clips_by_place, clips_by_file, expressions_by_id;
} MienClipLibrary;

MienClipLibrary *mien_clip_library_new(void);
MienClipLibrary *mien_clip_library_copy(const MienClipLibrary *library);
MienClipLibrary *mien_clip_library_ref(MienClipLibrary *library);
void mien_clip_library_unref(MienClipLibrary *library);

/* A clip goes last in its group. */
void mien_clip_library_add_clip(MienClipLibrary *library, const char *group, const char *file,
                                MienClip *clip);
/* Leaves the next place in a group empty, and returns its index. */
guint mien_clip_library_skip_clip(MienClipLibrary *library, const char *group);
void mien_clip_library_add_expression(MienClipLibrary *library, const char *id, const char *file,
                                      MienExpression *expression);

/* `library` may be NULL in these. A file matches in any letter case, and by the end of its
 * path. A group matches as any name does. */
MienClip *mien_clip_library_find_clip(const MienClipLibrary *library, const MienClipName *name);
MienExpression *mien_clip_library_find_expression(const MienClipLibrary *library, const char *id);

/* For one that is not found: "; did you mean …?", or else nothing. */
char *mien_clip_library_hint_group(const MienClipLibrary *library, const char *group);
char *mien_clip_library_hint_expression(const MienClipLibrary *library, const char *id);

/* What a directive's word names, by the convention of "I_ANGRY_S.mtn" and "F_ANGRY". `suffix` is
 * "S", "W", or NULL for the plain file. */
MienClip *mien_clip_library_find_clip_for_word(const MienClipLibrary *library, const char *word,
                                               const char *suffix);
MienExpression *mien_clip_library_find_expression_for_word(const MienClipLibrary *library,
                                                           const char *word);

/* The clip that a person means by "GROUP", "GROUP:INDEX" or a file's name. It is borrowed. */
MienClip *mien_clip_choose(const MienClipLibrary *library, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienClipLibrary, mien_clip_library_unref)
