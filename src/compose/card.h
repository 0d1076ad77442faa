#pragma once

#include <mien/mien-card.h>

/* The size that sites ask of a link's preview. */
#define MIEN_CARD_WIDTH 1200
#define MIEN_CARD_HEIGHT 630
