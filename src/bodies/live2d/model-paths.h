/* The paths that a manifest names, as people write them. `manifest` is its own path in the root. */
#pragma once

#include <cJSON.h>

#include "base/root.h"

/* As mien_root_resolve(), but it gets past stray spaces, and looks in the root for the end of an
 * absolute path or a URL. */
MienPathKind mien_model_resolve(const MienRoot *root, const char *manifest, const char *written,
                                char **found);

/* How a written path differs from that of the file that it led to, as words that follow it. NULL if
 * that is only in its separators and dots. */
char *mien_model_describe_misspelling(const char *manifest, const char *written, const char *found);

/* The address to load a model by: its plain path, if that would lead to all the same files. */
char *mien_model_address(const MienRoot *root, const char *manifest, const cJSON *json);
/* The address whose root is high enough for all of a model's paths, or NULL if there is none. */
char *mien_model_wider_address(const MienRoot *root, const char *manifest, const cJSON *json);
