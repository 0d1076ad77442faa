#include "paint/deflate.h"

#include <string.h>
#include <zlib.h>

#include "paint/huffman.h"

/* Of the format. */
#define STREAM_HEADER 0x0178
#define DYNAMIC_BLOCK 2
#define WINDOW_BYTES 32768
#define SHORTEST_MATCH 3
#define LONGEST_MATCH 258
#define END_OF_BLOCK 256
#define FIRST_LENGTH_SYMBOL 257
#define LETTER_SYMBOLS 286 /* literals, the end, and lengths */
#define DISTANCE_SYMBOLS 30
#define SYMBOLS (LETTER_SYMBOLS + DISTANCE_SYMBOLS)
#define HEADER_SYMBOLS 19
#define LONGEST_HEADER_CODE 7

#define BLOCK_TOKENS 16384
#define PIECE_BYTES 8192
#define HASH_BITS 10

/* A symbol, and the low bits of the length or distance that it stands for. */
typedef struct {
  guint symbol : 9;
  guint extra_length : 4;
  guint extra : 13;
} Token;

typedef struct {
  int x, y;
} Place;

typedef struct {
  int pixels, distance;
} Match;

typedef struct {
  MienDeflateFunc *write;
  gpointer data;
  guint64 pending;
  guint pending_length;
  gsize length;
  guint8 bytes[PIECE_BYTES];
} Bits;

typedef struct {
  const guint8 *pixels;
  int width;
  Place last_seen[1 << HASH_BITS];
  guint32 counts[SYMBOLS];
  guint token_count;
  Token *tokens;
  Bits bits;
} Deflater;

static void
flush_bytes(Bits *bits)
{
  bits->write(bits->bytes, bits->length, bits->data);
  bits->length = 0;
}

/* At most 32 bits. This stores a whole word and keeps its full bytes, to do without a loop. */
static inline void
put_bits(Bits *bits, guint32 value, guint length)
{
  guint64 pending = bits->pending | (guint64)value << bits->pending_length;
  guint64 word = GUINT64_TO_LE(pending);
  guint total = bits->pending_length + length;

  if (bits->length + sizeof word > sizeof bits->bytes)
    flush_bytes(bits);
  memcpy(bits->bytes + bits->length, &word, sizeof word);
  bits->length += total / 8;
  bits->pending = pending >> (total / 8 * 8);
  bits->pending_length = total % 8;
}

static void
put_block_header(Bits *bits, const MienCode *codes, gboolean is_last)
{
  static const guint8 order[HEADER_SYMBOLS] = { 16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15 };
  guint32 counts[HEADER_SYMBOLS] = { 0 };
  MienCode length_codes[HEADER_SYMBOLS];

  for (int i = 0; i < SYMBOLS; i++)
    counts[codes[i].length]++;
  mien_huffman_build(counts, HEADER_SYMBOLS, LONGEST_HEADER_CODE, length_codes);

  put_bits(bits, is_last ? 1 : 0, 1);
  put_bits(bits, DYNAMIC_BLOCK, 2);
  put_bits(bits, LETTER_SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
  put_bits(bits, DISTANCE_SYMBOLS - 1, 5);
  put_bits(bits, HEADER_SYMBOLS - 4, 4);
  for (int i = 0; i < HEADER_SYMBOLS; i++)
    put_bits(bits, length_codes[order[i]].length, 3);
  for (int i = 0; i < SYMBOLS; i++)
    put_bits(bits, length_codes[codes[i].length].bits, length_codes[codes[i].length].length);
}

static inline void
add_token(Deflater *self, guint symbol, guint extra, guint extra_length)
{
  self->tokens[self->token_count++] = (Token){ symbol & 0x1ff, extra_length & 0xf, extra & 0x1fff };
  self->counts[symbol]++;
}

static void
put_block(Deflater *self, gboolean is_last)
{
  MienCode codes[SYMBOLS];

  add_token(self, END_OF_BLOCK, 0, 0);
  mien_huffman_build(self->counts, LETTER_SYMBOLS, MIEN_HUFFMAN_MAX_LENGTH, codes);
  mien_huffman_build(self->counts + LETTER_SYMBOLS, DISTANCE_SYMBOLS, MIEN_HUFFMAN_MAX_LENGTH,
                     codes + LETTER_SYMBOLS);
  put_block_header(&self->bits, codes, is_last);
  for (guint i = 0; i < self->token_count; i++) {
    Token token = self->tokens[i];
    MienCode code = codes[token.symbol];

    put_bits(&self->bits, code.bits | (guint32)token.extra << code.length,
             (guint)(code.length + token.extra_length));
  }
  memset(self->counts, 0, sizeof self->counts);
  self->token_count = 0;
}

/* A symbol tells a number's magnitude and its top bits, and the rest follow as they are. */
static inline void
add_number(Deflater *self, guint first_symbol, guint top_bits, guint number)
{
  guint extra_length = MAX(g_bit_storage(number), top_bits) - top_bits;

  add_token(self, first_symbol + (extra_length << (top_bits - 1)) + (number >> extra_length),
            number & ((1U << extra_length) - 1), extra_length);
}

static inline void
add_copy(Deflater *self, int length, int distance)
{
  add_number(self, FIRST_LENGTH_SYMBOL, 3, (guint)length - SHORTEST_MATCH);
  add_number(self, LETTER_SYMBOLS, 2, (guint)distance - 1);
}

static inline const guint8 *
pixel_at(const Deflater *self, Place place)
{
  return self->pixels + ((gsize)place.y * (gsize)self->width + (gsize)place.x) * MIEN_PIXEL_BYTES;
}

static inline int
count_same_pixels(const guint8 *a, const guint8 *b, int most)
{
  gsize end = (gsize)most * MIEN_PIXEL_BYTES;
  gsize same = 0;

  while (same + 16 <= end && memcmp(a + same, b + same, 16) == 0)
    same += 16;
  while (same < end && memcmp(a + same, b + same, MIEN_PIXEL_BYTES) == 0)
    same += MIEN_PIXEL_BYTES;
  return (int)(same / MIEN_PIXEL_BYTES);
}

/* Each row starts with its filter's number, which adds to distances and ends matches. */
static inline void
try_source(const Deflater *self, Place here, Place source, Match *best)
{
  int rows = here.y - source.y;
  int distance = (rows * self->width + here.x - source.x) * MIEN_PIXEL_BYTES + rows;
  int most = MIN(self->width - MAX(here.x, source.x), LONGEST_MATCH / MIEN_PIXEL_BYTES);

  if (distance == 0 || distance > WINDOW_BYTES || most <= best->pixels)
    return;

  int pixels = count_same_pixels(pixel_at(self, here), pixel_at(self, source), most);
  if (pixels > best->pixels)
    *best = (Match){ pixels, distance };
}

static inline Match
find_match(Deflater *self, Place here)
{
  Match best = { 0 };
  guint32 color;

  memcpy(&color, pixel_at(self, here), sizeof color);

  Place *last_seen = &self->last_seen[GUINT32_FROM_LE(color) * 0x9e3779b1U >> (32 - HASH_BITS)];
  if (here.x > 0)
    try_source(self, here, (Place){ here.x - 1, here.y }, &best);
  if (here.y > 0)
    try_source(self, here, (Place){ here.x, here.y - 1 }, &best);
  try_source(self, here, *last_seen, &best);
  *last_seen = here;
  return best;
}

/* Along an edge, often only the alpha is new. */
static inline void
add_new_pixel(Deflater *self, Place here)
{
  const guint8 *pixel = pixel_at(self, here);

  if (here.x > 0 && memcmp(pixel, pixel - MIEN_PIXEL_BYTES, 3) == 0) {
    add_copy(self, 3, MIEN_PIXEL_BYTES);
  } else {
    for (int channel = 0; channel < 3; channel++)
      add_token(self, pixel[channel], 0, 0);
  }
  add_token(self, pixel[3], 0, 0);
}

static void
add_row(Deflater *self, int y)
{
  /* A pixel's literals, and then the next row's filter and the end of the block. */
  const guint room = MIEN_PIXEL_BYTES + 2;

  add_token(self, 0, 0, 0);
  for (Place here = { 0, y }; here.x < self->width;) {
    Match match = find_match(self, here);

    if (self->token_count + room > BLOCK_TOKENS)
      put_block(self, FALSE);
    if (match.pixels > 0)
      add_copy(self, match.pixels * MIEN_PIXEL_BYTES, match.distance);
    else
      add_new_pixel(self, here);
    here.x += MAX(match.pixels, 1);
  }
}

void
mien_deflate_image(const MienImage *image, MienDeflateFunc *write, gpointer data)
{
  g_autofree Token *tokens = g_new(Token, BLOCK_TOKENS);
  Deflater self = {
    .pixels = mien_image_pixel(image, 0, 0),
    .width = image->width,
    .tokens = tokens,
    .bits = { .write = write, .data = data },
  };
  uLong checksum = adler32(0, NULL, 0);

  put_bits(&self.bits, STREAM_HEADER, 16);
  for (int y = 0; y < image->height; y++) {
    add_row(&self, y);
    checksum = adler32(checksum, &(guint8){ 0 }, 1);
    checksum =
        adler32(checksum, pixel_at(&self, (Place){ 0, y }), (guint)image->width * MIEN_PIXEL_BYTES);
  }
  put_block(&self, TRUE);
  put_bits(&self.bits, 0, (8 - self.bits.pending_length) % 8);
  put_bits(&self.bits, GUINT32_SWAP_LE_BE((guint32)checksum), 32);
  flush_bytes(&self.bits);
}
