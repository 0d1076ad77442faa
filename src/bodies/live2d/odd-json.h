/* Physics and pose files pass through many tools and hands. These take a value of an odd type for
 * what it plainly means, or else as absent, and never fail. */
#pragma once

#include "base/json.h"

MienJson mien_odd_json_get(MienJson object, const char *key);
MienJson mien_odd_json_first_item(MienJson list);

/* Clamped to a million either way. */
double mien_odd_json_number(MienJson object, const char *key, double fallback);
gboolean mien_odd_json_boolean(MienJson object, const char *key);
/* Empty if there is none. */
const char *mien_odd_json_string(MienJson json);
