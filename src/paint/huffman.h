/* Prefix codes as deflate has them (RFC 1951, 3.2.2). */
#pragma once

#include <glib.h>

#define MIEN_HUFFMAN_MAX_SYMBOLS 286
#define MIEN_HUFFMAN_MAX_LENGTH 15

typedef struct {
  guint16 bits; /* the first to be written is the lowest */
  guint8 length;
} MienCode;

/* Gives a code of at most `longest` bits to each symbol that has a count, and to two at least. */
void mien_huffman_build(const guint32 *counts, guint symbol_count, guint longest, MienCode *codes);
