/* The words for the kinds of catalog entry, in the order of MienKind. */
#pragma once

static const char *const CLI_KINDS[] = { "shapes", "colors",   "faces",    "noses",    "mouths",
                                         "eyes",   "states",   "series",   "variants", "presets",
                                         "huds",   "gestures", "emotions", NULL };
