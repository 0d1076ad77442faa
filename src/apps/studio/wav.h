#pragma once

#include <mien/mien.h>

/* Moves a character's mouth to a WAV file of integer or 32-bit float samples. */
gboolean studio_wav_speak(MienCharacter *character, GBytes *file, GError **error);
