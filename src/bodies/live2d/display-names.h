/* The names that the Cubism Editor shows for parameters, from a cdi3.json. */
#pragma once

#include "base/json-parse.h"
#include "bodies/live2d/rig.h"

/* One for each of the rig's parameters, which is its id if it has no other. `display` may be
 * NULL. */
char **mien_display_names_read(const cJSON *display, const MienRig *rig);

/* The standard id that a parameter's name stands for, if its range suits that too, or NULL. */
const char *mien_display_name_find_role(const char *name, const MienRigParameter *parameter);
