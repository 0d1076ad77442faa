/* The built-in body: a filled shape with a face. */
#pragma once

#include "motion/body.h"

MienBody *mien_mark_new(void);
