/* What the command asks of an adapter, beyond its public API. */
#pragma once

#include <mien/mien-adapter.h>

typedef struct {
  guint64 event_count;       /* with those that were skipped */
  gboolean has_understood;   /* any event was of its format, even one that changed no state */
  const char *likely_format; /* until then: the one that most events were of, or NULL */
} MienAdapterStats;

MienAdapterStats mien_adapter_get_stats(const MienAdapter *self);
