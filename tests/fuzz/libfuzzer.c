/* Hands libFuzzer the target that MIEN_FUZZ_TARGET names, with its seeds. */
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);
size_t LLVMFuzzerCustomMutator(guint8 *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(guint8 *data, size_t size, size_t room);

static const FuzzTarget *target;

static const FuzzTarget *
find_target(const char *name)
{
  for (const FuzzTarget *const *each = fuzz_targets; *each; each++) {
    if (g_strcmp0((*each)->name, name) == 0)
      return *each;
  }
  g_error("MIEN_FUZZ_TARGET names no target");
}

int
LLVMFuzzerInitialize(int *count, char ***arguments)
{
  static GPtrArray *extended;

  target = find_target(g_getenv("MIEN_FUZZ_TARGET"));

  g_autoptr(GPtrArray) seeds = fuzz_target_list_seeds(target);
  g_autofree char *list = g_strjoinv(",", (char **)seeds->pdata);

  extended = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (int i = 0; i < *count; i++)
    g_ptr_array_add(extended, (*arguments)[i]);
  g_ptr_array_add(extended, g_strconcat("-seed_inputs=", list, NULL));
  *count = (int)extended->len;
  *arguments = (char **)extended->pdata;
  return 0;
}

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
  g_autoptr(GBytes) input = g_bytes_new_static(data, size);

  target->run(input);
  return 0;
}

#define PICK(list, random) (list)[g_rand_int(random) % G_N_ELEMENTS(list)]

static size_t
replace_word(guint8 *data, size_t size, GRand *random)
{
  static const guint32 words[] = {
    0,          1,          2,          3,          0xffff,     0x7fffffff, 0x80000000, 0xffffffff,
    0x3f800000, 0xbf800000, 0x00800000, 0x4b800000, 0x4f800000, 0x7f7fffff, 0xff7fffff, 0x7f800000,
  };
  gsize at = g_rand_int(random) % (size - 3);
  guint32 word = PICK(words, random);

  /* A .moc is big-endian and packed, and a .moc3 is mostly little-endian and aligned. */
  if (memcmp(data, "moc", 3) == 0)
    word = GUINT32_TO_BE(word);
  else
    at -= at % sizeof word;
  memcpy(data + at, &word, sizeof word);
  return size;
}

static gboolean
is_of_number(guint8 byte)
{
  return g_ascii_isdigit(byte) || byte == '.' || byte == '-';
}

static size_t
replace_number(guint8 *data, size_t size, size_t room, GRand *random)
{
  static const char *const numbers[] = {
    "0",    "1",     "-1",     "2",      "3",     "0.5",    "64",    "255",        "256",
    "360",  "3600",  "10000",  "-10000", "1e6",   "-1e6",   "1e-6",  "1e-12",      "1e-40",
    "3e38", "1e150", "1e-160", "5e-324", "1e308", "-1e308", "1e999", "2147483648", "1e19",
  };
  const char *number = PICK(numbers, random);
  gsize length = strlen(number);
  gsize start = g_rand_int(random) % size;

  while (start < size && !g_ascii_isdigit(data[start]))
    start++;

  gsize end = start;
  while (end < size && is_of_number(data[end]))
    end++;
  while (start > 0 && is_of_number(data[start - 1]))
    start--;
  if (start == end || size + length > room)
    return LLVMFuzzerMutate(data, size, room);
  memmove(data + start + length, data + end, size - end);
  memcpy(data + start, number, length); /* NOLINT(bugprone-not-null-terminated-result) */
  return size - (end - start) + length;
}

/* Most changes of bytes only break the syntax, so half of the time a number goes to an extreme. */
size_t
LLVMFuzzerCustomMutator(guint8 *data, size_t size, size_t room, unsigned seed)
{
  static GRand *random;

  if (!random)
    random = g_rand_new_with_seed(seed);
  if (size < sizeof(guint32) || g_rand_boolean(random))
    return LLVMFuzzerMutate(data, size, room);
  return target->is_binary ? replace_word(data, size, random)
                           : replace_number(data, size, room, random);
}
