#include "agent/ledger.h"

#include <string.h>

#include "base/hash.h"

#define MOST_ENTRIES 256

MienDigest
mien_digest(const char *id)
{
  return id ? mien_hash_bytes(id, strlen(id)) : MIEN_NO_DIGEST;
}

MienDigest
mien_digest_pair(MienDigest first, MienDigest second)
{
  const MienDigest pair[] = { first, second };

  return mien_hash_bytes(pair, sizeof pair);
}

void
mien_ledger_clear(MienLedger *ledger)
{
  g_clear_pointer(&ledger->entries, g_free);
  ledger->count = 0;
}

static void
remove_at(MienLedger *ledger, guint index)
{
  MienLedgerEntry *entry = &ledger->entries[index];

  ledger->count--;
  memmove(entry, entry + 1, (ledger->count - index) * sizeof *entry);
}

void
mien_ledger_set(MienLedger *ledger, MienDigest key, guint64 value)
{
  mien_ledger_remove(ledger, key);
  if (ledger->count == MOST_ENTRIES)
    remove_at(ledger, 0);
  ledger->entries = g_renew(MienLedgerEntry, ledger->entries, ledger->count + 1);
  ledger->entries[ledger->count++] = (MienLedgerEntry){ key, value };
}

const MienLedgerEntry *
mien_ledger_find(const MienLedger *ledger, MienDigest key)
{
  for (guint i = 0; i < ledger->count; i++) {
    if (ledger->entries[i].key == key)
      return &ledger->entries[i];
  }
  return NULL;
}

guint64
mien_ledger_get(const MienLedger *ledger, MienDigest key, guint64 fallback)
{
  const MienLedgerEntry *entry = mien_ledger_find(ledger, key);

  return entry ? entry->value : fallback;
}

void
mien_ledger_remove(MienLedger *ledger, MienDigest key)
{
  const MienLedgerEntry *entry = mien_ledger_find(ledger, key);

  if (entry)
    remove_at(ledger, (guint)(entry - ledger->entries));
}

void
mien_ledger_remove_value(MienLedger *ledger, guint64 value)
{
  for (guint i = ledger->count; i > 0; i--) {
    if (ledger->entries[i - 1].value == value)
      remove_at(ledger, i - 1);
  }
}
