/* A small map that keeps its order, and forgets its oldest entry when full. It holds digests in
 * place of ids, so that no event decides how much memory it takes. */
#pragma once

#include <glib.h>

typedef guint64 MienDigest;

/* The digest of an absent id. */
#define MIEN_NO_DIGEST ((MienDigest)0)

MienDigest mien_digest(const char *id);
MienDigest mien_digest_pair(MienDigest first, MienDigest second);

typedef struct {
  MienDigest key;
  guint64 value;
} MienLedgerEntry;

/* All zeros is an empty ledger. */
typedef struct {
  MienLedgerEntry *entries; /* oldest first */
  guint count;
} MienLedger;

void mien_ledger_clear(MienLedger *ledger);

/* Adds or replaces an entry, which is then the newest. */
void mien_ledger_set(MienLedger *ledger, MienDigest key, guint64 value);
/* NULL if there is none. Valid until the ledger changes. */
const MienLedgerEntry *mien_ledger_find(const MienLedger *ledger, MienDigest key);
guint64 mien_ledger_get(const MienLedger *ledger, MienDigest key, guint64 fallback);
void mien_ledger_remove(MienLedger *ledger, MienDigest key);
void mien_ledger_remove_value(MienLedger *ledger, guint64 value);
