/* Gives a test a folder, a home and a socket of its own, and both programs on its path. */
#pragma once

#include "cli/shell.h"
#include "gtk/window.h"

#define SOCKET "run/test.socket"

void place_enter(void);
/* Makes the locale a made-up one, which has every message of the template in capitals. */
void place_speak_in_capitals(void);

/* These run the main loop while they wait, so that a server in this process can answer. */
int place_connect(void);
void place_send(int descriptor, const char *bytes, gsize length);
void place_send_text(int descriptor, const char *text);
/* Asserts that a line of shell succeeds and prints nothing. */
void place_run(const char *line);
