/* The shapes of shapes/. Each is read once, on first use, from any thread, and lasts for ever. */
#pragma once

#include "face/shape.h"

/* Keys pick among this many of the first shapes. */
#define MIEN_KEY_SHAPE_COUNT 41

/* The first is the default. */
const char *const *mien_builtin_shape_names(void);
MienShape *mien_builtin_shape(guint index);
