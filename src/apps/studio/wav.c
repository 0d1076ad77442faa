#include "wav.h"

#include <string.h>

#define RIFF_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

enum {
  ENCODING_INTEGER = 1,
  ENCODING_FLOAT = 3,
  ENCODING_EXTENSIBLE = 0xfffe
};

typedef struct {
  const guint8 *data;
  gsize size;
} Chunk;

static guint32
read_number(const guint8 *data, gsize width)
{
  guint32 number = 0;

  while (width-- > 0)
    number = number << 8 | data[width];
  return number;
}

/* A recorder that streams leaves the size of its last chunk too large. */
static Chunk
find_chunk(Chunk file, const char *id)
{
  for (gsize at = RIFF_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
    gsize start = at + CHUNK_HEADER_SIZE;
    gsize size = MIN(read_number(file.data + at + 4, 4), file.size - start);

    if (memcmp(file.data + at, id, 4) == 0)
      return (Chunk){ file.data + start, size };
    at = start + size + size % 2;
  }
  return (Chunk){ NULL, 0 };
}

/* The top 16 bits are plenty for a loudness. Samples of one byte are unsigned. */
static GBytes *
narrow_samples(Chunk samples, gsize width, gsize count)
{
  guint8 *narrow = g_malloc_n(count, 2);

  for (gsize i = 0; i < count; i++) {
    const guint8 *top = samples.data + (i + 1) * width - 1;

    narrow[2 * i] = width > 1 ? top[-1] : 0;
    narrow[2 * i + 1] = width > 1 ? *top : (guint8)(*top ^ 0x80);
  }
  return g_bytes_new_take(narrow, count * 2);
}

static gboolean
refuse(GError **error, const char *message)
{
  g_set_error_literal(error, MIEN_ERROR, MIEN_ERROR_INVALID_DATA, message);
  return FALSE;
}

gboolean
studio_wav_speak(MienCharacter *character, GBytes *file, GError **error)
{
  Chunk whole = { g_bytes_get_data(file, NULL), g_bytes_get_size(file) };
  Chunk format = find_chunk(whole, "fmt ");
  Chunk samples = find_chunk(whole, "data");

  if (format.size < 16 || !samples.data || memcmp(whole.data, "RIFF", 4) != 0 ||
      memcmp(whole.data + 8, "WAVE", 4) != 0)
    return refuse(error, "It is not a WAV file.");

  gboolean is_extended = read_number(format.data, 2) == ENCODING_EXTENSIBLE && format.size >= 26;
  guint32 encoding = read_number(format.data + (is_extended ? 24 : 0), 2);
  guint32 channels = read_number(format.data + 2, 2);
  gsize width = (read_number(format.data + 14, 2) + 7) / 8;
  gboolean is_float = encoding == ENCODING_FLOAT && width == 4;

  if (channels == 0 || width == 0 || !(is_float || encoding == ENCODING_INTEGER))
    return refuse(error, "Its samples are neither integers nor 32-bit floats.");

  gsize count = samples.size / width / channels * channels;

  if (count == 0)
    return refuse(error, "It has no sound in it.");

  g_autoptr(GBytes) audio =
      is_float ? g_bytes_new(samples.data, count * width) : narrow_samples(samples, width, count);

  mien_character_stop_speech(character);
  return mien_character_queue_speech(character, audio,
                                     is_float ? MIEN_SAMPLE_FORMAT_F32LE : MIEN_SAMPLE_FORMAT_S16LE,
                                     channels, read_number(format.data + 4, 4), error);
}
