/* The members at the top of a JSON text, which may have comments and trailing commas. */
#pragma once

#include "record.h"

/* Where a member's value starts, or NULL. Of a repeated key, the last counts. */
const char *studio_json_find(const char *text, const char *key);
/* NULL if it is absent or null. */
cJSON *studio_json_get(const char *text, const char *key);
/* Changes no other byte. NULL removes the member, and a new one goes before `next_key`. */
void studio_json_set(GString *text, const char *key, const cJSON *value, const char *next_key);
