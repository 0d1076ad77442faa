/* Tells a language model what it may choose. */
#pragma once

#include "director/fallback.h"
#include "director/pack-set.h"

char *mien_prompt_to_text(const MienCapabilities *capabilities, const MienPackSet *packs);
char *mien_prompt_to_tool_schema(const MienCapabilities *capabilities, const MienPackSet *packs);
