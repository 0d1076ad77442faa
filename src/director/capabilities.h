#pragma once

#include <cJSON.h>

#include "director/fallback.h"

char *mien_capabilities_to_json(const MienCapabilities *capabilities);
/* Adds those of its keys that are about parameters to an object. */
void mien_capabilities_add_parameters(cJSON *root, const MienBody *body);
