/* Finds the boxes that may hide a box, without trying each: for every step along each axis, it
 * keeps a set of the boxes that start before it, and of those that end after it. */
#pragma once

#include "bodies/lowpoly/affine.h"

typedef struct MienSieve MienSieve;

MienSieve *mien_sieve_new(guint most_boxes);
void mien_sieve_free(MienSieve *sieve);

void mien_sieve_fill(MienSieve *sieve, const MienBounds *boxes, guint count);

/* Writes the indices of the boxes that overlap one of them in x and y, and reach nearer than its
 * far side, and of some that almost do. They come in order. Returns how many there are. */
guint mien_sieve_find(const MienSieve *sieve, guint box, guint *found);
