#pragma once

#include <mien/mien.h>

/* Moves a character's mouth to a WAV file, or any other that libsndfile reads. */
gboolean studio_wav_speak(MienCharacter *character, const char *path, GError **error);
