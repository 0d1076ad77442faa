/* The JSON of one event. Unlike a file, it is not ours to refuse: it carries whatever a tool
 * printed, and a field of an unknown shape counts as absent. */
#pragma once

#include "agent/ledger.h"
#include "base/json-parse.h"

/* Changes `text`. Fails unless it is one object. */
cJSON *mien_event_parse(GString *text, GError **error);

/* A path is keys joined by dots. Of a repeated key the last counts, and a null is absent. */
const cJSON *mien_event_find(const cJSON *event, const char *path);
const char *mien_event_string(const cJSON *event, const char *path);
/* The digest of a value of any type. */
MienDigest mien_event_digest(const cJSON *event, const char *path);
