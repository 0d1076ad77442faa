/* For JSON that is parsed and printed again. It needs only cJSON, and the studio compiles it too.
 */
#pragma once

#include <cJSON.h>

/* Turns each whole number that cJSON would round, such as a 64-bit id, into a raw item with the
 * digits that it has in `text`, the strict JSON that `root` was parsed from. */
void mien_json_keep_digits(cJSON *root, const char *text);
