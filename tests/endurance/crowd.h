/* Hosts on threads of their own. */
#pragma once

#include "host.h"

#define CROWD_SIZE 4

/* Returns the hash of a seed's frames. Without a troupe to share, the host loads its own. */
guint crowd_play_one(const Troupe *shared, guint32 seed);
/* The same for the seeds from 0, all at once. */
void crowd_play(const Troupe *shared, guint hashes[CROWD_SIZE]);
