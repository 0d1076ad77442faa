/* A restless host: it gives a character of any body seeded, random directions, and draws it. */
#pragma once

#include <mien/mien.h>

/* What hosts share, as an app's threads would. */
typedef struct Troupe Troupe;

Troupe *troupe_new(void);
void troupe_free(Troupe *troupe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Troupe, troupe_free)

typedef struct Host Host;

Host *host_new(const Troupe *troupe, guint32 seed);
void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)

/* Asserts that every pixel is valid, and returns a hash of them all. */
guint host_play(Host *host, guint frames);
/* Returns to a small, plain mark, on the same objects, and takes its directions from a seed. */
void host_restart(Host *host, guint32 seed);
