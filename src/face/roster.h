#pragma once

#include <mien/mien-roster.h>

/* Adds a member only if it can keep its own look. Doing this for a whole team before
 * mien_roster_add_look() changes none but the later twins. */
void mien_roster_add_look_if_free(MienRoster *self, const MienLook *look);
