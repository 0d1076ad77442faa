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

/* What a name finds as it is written, and else what it finds when spelling is forgiven. */
typedef struct {
  GHashTable *exact, *alike;
} MienLookup;

typedef struct {
  GArray *clips;
  GArray *expressions;
  GHashTable *group_sizes;
  MienLookup clips_by_place, clips_by_file, expressions_by_id;
} MienRepertoire;

MienRepertoire *mien_repertoire_new(void);
MienRepertoire *mien_repertoire_copy(const MienRepertoire *repertoire);
MienRepertoire *mien_repertoire_ref(MienRepertoire *repertoire);
void mien_repertoire_unref(MienRepertoire *repertoire);

/* A clip goes last in its group. */
void mien_repertoire_add_clip(MienRepertoire *repertoire, const char *group, const char *file,
                              MienClip *clip);
/* Leaves the next place in a group empty, and returns its index. */
guint mien_repertoire_skip_clip(MienRepertoire *repertoire, const char *group);
void mien_repertoire_add_expression(MienRepertoire *repertoire, const char *id, const char *file,
                                    MienExpression *expression);

/* `repertoire` may be NULL in these. A file matches in any letter case, and by the end of its
 * path. A group matches as any name does. */
MienClip *mien_repertoire_find_clip(const MienRepertoire *repertoire, const MienClipName *name);
MienExpression *mien_repertoire_find_expression(const MienRepertoire *repertoire, const char *id);

/* For one that is not found: "; did you mean …?", or else nothing. */
char *mien_repertoire_hint_group(const MienRepertoire *repertoire, const char *group);
char *mien_repertoire_hint_expression(const MienRepertoire *repertoire, const char *id);

/* What a directive's word names, by the convention of "I_ANGRY_S.mtn" and "F_ANGRY". `suffix` is
 * "S", "W", or NULL for the plain file. */
MienClip *mien_repertoire_find_clip_for_word(const MienRepertoire *repertoire, const char *word,
                                             const char *suffix);
MienExpression *mien_repertoire_find_expression_for_word(const MienRepertoire *repertoire,
                                                         const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRepertoire, mien_repertoire_unref)
