/* A home of the test's own, in its folder, and agents that only print a version. */
#pragma once

#include "cli/shell.h"

/* After shell_enter(). */
void fake_agents_enter(void);
/* Replaces an agent's program with a line of shell. */
void fake_agent(const char *program, const char *line);
