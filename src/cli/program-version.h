/* The version of another program, as numbers with dots between them. */
#pragma once

#include <glib.h>

/* Runs it with --version. NULL if it is not on the path, or names no version in time. */
char *program_ask_version(const char *program);
gboolean program_version_is_older(const char *version, const char *other);
