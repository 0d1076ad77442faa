/* The packs that one character has, over the built-in one. Immutable, and shared. */
#pragma once

#include "director/pack.h"

typedef struct {
  GPtrArray *packs; /* as they were added */
  /* These borrow from the packs that fit the personality. A later one wins a clash of names. */
  MienClip *idle;     /* NULL unless a personality was added */
  GPtrArray *flavors; /* of MienEmote; empty unless a pack with some was added */
  GPtrArray *emotes;  /* of MienEmote, with the built-in ones */
} MienPackSet;

/* The set of `others`, which may be NULL, and one more pack. */
MienPackSet *mien_pack_set_new(const MienPackSet *others, MienPack *pack);
/* That of a character with no packs of its own. It lasts for ever. */
MienPackSet *mien_pack_set_default(void);
MienPackSet *mien_pack_set_ref(MienPackSet *set);
void mien_pack_set_unref(MienPackSet *set);

/* Whether a pack is in use, or skipped because it extends another personality. */
gboolean mien_pack_set_fits(const MienPackSet *set, const MienPack *pack);

/* Looks a word up as an emote's name, a flavor's, and then an emotion, where `seed` chooses among
 * equals. The result borrows its strings, and a built-in clip stands in for one that the
 * pack lacks; the clip may still be NULL. */
gboolean mien_pack_set_choose(const MienPackSet *set, const char *word, guint32 seed,
                              MienEmote *emote, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPackSet, mien_pack_set_unref)
