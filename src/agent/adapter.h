/* What the command asks of an adapter, beyond its public API. */
#pragma once

#include <mien/mien-adapter.h>

/* Whether any event so far was of the adapter's format, even one that changed no state. */
gboolean mien_adapter_has_understood(const MienAdapter *self);
/* Until then: the format that most events were of, or NULL. */
const char *mien_adapter_guess_format(const MienAdapter *self);
/* How many events there were, with those that were skipped. */
guint64 mien_adapter_count_events(const MienAdapter *self);
