#include "paint/huffman.h"
#include "support/support.h"

#define SYMBOLS 24

static gboolean
is_prefix(MienCode start, MienCode code)
{
  return start.length > 0 && start.length <= code.length &&
         start.bits == (code.bits & ((1 << start.length) - 1));
}

static void
expect_complete_code(const guint32 *counts, guint longest)
{
  MienCode codes[SYMBOLS];
  guint room = 1U << longest;

  mien_huffman_build(counts, SYMBOLS, longest, codes);
  for (int i = 0; i < SYMBOLS; i++) {
    cr_assert_leq(codes[i].length, longest);
    cr_assert(codes[i].length > 0 || counts[i] == 0);
    if (codes[i].length > 0)
      room -= 1U << (longest - codes[i].length);
    for (int j = 0; j < SYMBOLS; j++)
      cr_assert(i == j || !is_prefix(codes[i], codes[j]));
  }
  cr_expect_eq(room, 0);
}

Test(huffman, the_most_uneven_counts_keep_to_the_limit)
{
  guint32 fibonacci[SYMBOLS] = { 1, 1 };

  for (int i = 2; i < SYMBOLS; i++)
    fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
  expect_complete_code(fibonacci, 7);
  expect_complete_code(fibonacci, MIEN_HUFFMAN_MAX_LENGTH);
}

Test(huffman, one_symbol_or_none_still_makes_a_complete_code)
{
  expect_complete_code((guint32[SYMBOLS]){ 0 }, 7);
  expect_complete_code((guint32[SYMBOLS]){ 5 }, 7);
  expect_complete_code((guint32[SYMBOLS]){ [SYMBOLS - 1] = 5 }, 7);
}
