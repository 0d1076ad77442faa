/* A folder that appears whole or not at all: it is written beside its place, and renamed into it.
 */
#pragma once

#include "base/root.h"

typedef struct MienDraft MienDraft;

MienDraft *mien_draft_new(const char *folder, GError **error);
/* Removes it, unless it was committed. */
void mien_draft_free(MienDraft *draft);

gboolean mien_draft_write(MienDraft *draft, const char *path, GBytes *bytes, GError **error);
gboolean mien_draft_copy(MienDraft *draft, const char *path, const MienRoot *root, const char *from,
                         GError **error);
/* Fails unless the place is free, or an empty folder. */
gboolean mien_draft_commit(MienDraft *draft, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienDraft, mien_draft_free)
