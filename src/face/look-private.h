/* For the files that together are MienLook. */
#pragma once

#include "face/key.h"
#include "face/look.h"

struct MienLook {
  MienCatalog *catalog;
  char *key;
  MienPicks picks;
  char *preset_name;
  MienTraits preset;
  MienTraits own;
};
