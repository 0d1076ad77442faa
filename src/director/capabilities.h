#pragma once

#include "director/fallback.h"

char *mien_capabilities_to_json(const MienTalents *talents);
