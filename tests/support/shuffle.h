/* Seeded, random directions for property tests. */
#pragma once

#include <mien/mien.h>

typedef struct {
  GRand *rand;
  char **names[MIEN_KIND_COAT + 1];
  const char *hud_kind; /* the last that was shown */
} Shuffle;

Shuffle *shuffle_new(guint32 seed);
void shuffle_free(Shuffle *shuffle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shuffle, shuffle_free)

/* Half of all draws are at one end of the range, where faults live. */
double shuffle_number(Shuffle *shuffle, double min, double max);
const char *shuffle_name(Shuffle *shuffle, MienKind kind);
MienMouth shuffle_mouth(Shuffle *shuffle);

void shuffle_pose(Shuffle *shuffle, MienCharacter *character);
void shuffle_hud(Shuffle *shuffle, MienCharacter *character, const char *kind);
/* Changes any one thing that a host can change. */
void shuffle_change(Shuffle *shuffle, MienCharacter *character);
