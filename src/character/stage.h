#pragma once

#include <mien/mien-stage.h>

#include "character/framebuffer.h"

/* The framebuffer of all who share an appearance. */
typedef struct MienSpot MienSpot;

/* Moves a character from its spot, which may be NULL, to the one for its appearance now, and brings
 * that up to date. Returns NULL if the character looks like no other. */
MienSpot *mien_stage_draw(MienStage *self, MienSpot *spot, MienCharacter *character, int side,
                          double scale);
void mien_stage_leave(MienStage *self, MienSpot *spot);

const MienFramebuffer *mien_spot_framebuffer(const MienSpot *spot);
