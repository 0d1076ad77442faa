/* Puts off Ctrl-C and its kin, so that long work can first remove its unfinished files. */
#pragma once

#include <glib.h>

void cli_hold_interrupts(void);
gboolean cli_is_interrupted(void);
/* If a signal came meanwhile, the program now dies of it, as its shell expects. */
void cli_release_interrupts(void);
