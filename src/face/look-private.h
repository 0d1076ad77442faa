/* For the files that together are MienLook. */
#pragma once

#include "face/look.h"

struct MienLook {
  MienCatalog *catalog;
  char *key;
  MienCast *cast; /* that the key picked from, or NULL */
  MienPicks picks;
  char *preset_name;
  MienTraits preset;
  MienTraits own;
};
