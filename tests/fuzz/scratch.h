/* A temporary folder, for the formats that name other files. It is removed at exit. */
#pragma once

#include <glib.h>

/* Paths are relative to that folder. */
char *scratch_locate(const char *path);
void scratch_write(const char *path, GBytes *bytes);
/* Copies a file or a whole folder. */
void scratch_copy(const char *from, const char *path);
void scratch_remove(const char *path);
