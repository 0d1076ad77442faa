#pragma once

#include <mien/mien-trace.h>

#include "director/fallback.h"

/* `text` is an intent as a user writes it. */
MienTrace *mien_trace_new(const MienCapabilities *capabilities, const char *text, GError **error);
