#pragma once

#define MIEN_INSIDE
#include <mien/mien-canvas.h>
#include <mien/mien-catalog.h>
#include <mien/mien-character.h>
#include <mien/mien-diff.h>
#include <mien/mien-enums.h>
#include <mien/mien-error.h>
#include <mien/mien-goldens.h>
#include <mien/mien-hud.h>
#include <mien/mien-image.h>
#include <mien/mien-look.h>
#include <mien/mien-mouth.h>
#include <mien/mien-picture.h>
#include <mien/mien-roster.h>
#include <mien/mien-version.h>
#undef MIEN_INSIDE
