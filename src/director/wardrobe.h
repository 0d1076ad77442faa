/* The expressions that a body can wear, by every name that a person may know them by. Immutable
 * once it is shared. */
#pragma once

#include "director/clip-library.h"

/* A further name of an expression, such as that of its hotkey. It owns nothing. */
typedef struct {
  const char *name;
  MienExpression *expression;
} MienAlias;

typedef struct {
  MienClipLibrary *library; /* which keeps the expressions */
  MienLookup expressions;
  GHashTable *names; /* by expression, the one name that is shown for it */
  GPtrArray *listed; /* those names, in the library's order and then NULL */
  char **worn;       /* what its package wears unless the host says otherwise, or NULL */
} MienWardrobe;

/* `aliases` may be NULL. */
MienWardrobe *mien_wardrobe_new(MienClipLibrary *library, const GArray *aliases);
MienWardrobe *mien_wardrobe_ref(MienWardrobe *wardrobe);
void mien_wardrobe_unref(MienWardrobe *wardrobe);

/* `wardrobe` may be NULL in these. A name is an id, an alias, a file's stem or the end of its
 * path, and matches as any name does. */
MienExpression *mien_wardrobe_find(const MienWardrobe *wardrobe, const char *name, GError **error);
/* The names in a text that has commas between them, and maybe within them. */
char **mien_wardrobe_split(const MienWardrobe *wardrobe, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienWardrobe, mien_wardrobe_unref)
