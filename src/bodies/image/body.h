/* A picture in a disc, which takes a mark's stance. */
#pragma once

#include "bodies/image/photo.h"
#include "motion/body.h"

MienBody *mien_image_body_new(const MienPhoto *photo, MienDisplay display);
