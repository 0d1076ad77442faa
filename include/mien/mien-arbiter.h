#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-character.h>

G_BEGIN_DECLS

#define MIEN_TYPE_ARBITER (mien_arbiter_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienArbiter, mien_arbiter, MIEN, ARBITER, GObject)

MIEN_API
MienArbiter *mien_arbiter_new(void);

MIEN_API
void mien_arbiter_set_hold_time(MienArbiter *self, gint64 duration);
MIEN_API
void mien_arbiter_set_outcome_time(MienArbiter *self, gint64 duration);
MIEN_API
void mien_arbiter_set_expiry_time(MienArbiter *self, gint64 duration);
MIEN_API
void mien_arbiter_set_catalog(MienArbiter *self, MienCatalog *catalog);

MIEN_API
gboolean mien_arbiter_report(MienArbiter *self, const char *conversation, const char *state,
                             GError **error);
MIEN_API
void mien_arbiter_advance(MienArbiter *self, gint64 time);
MIEN_API
gint64 mien_arbiter_get_next_deadline(MienArbiter *self);

MIEN_API
const char *mien_arbiter_get_state(MienArbiter *self);
MIEN_API
const char *mien_arbiter_get_conversation(MienArbiter *self);

G_END_DECLS
