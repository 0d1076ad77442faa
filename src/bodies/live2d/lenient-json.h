/* Lenient JSON access, for physics and pose files, which many tools write. A value of the wrong
 * type is converted if its meaning is plain, and otherwise counts as absent. None of these fail. */
#pragma once

#include "base/json.h"

MienJson mien_lenient_get(MienJson object, const char *key);
MienJson mien_lenient_first_item(MienJson list);

/* Clamped to a million either way. */
double mien_lenient_number(MienJson object, const char *key, double fallback);
gboolean mien_lenient_boolean(MienJson object, const char *key);
/* Empty if there is none. */
const char *mien_lenient_string(MienJson json);
