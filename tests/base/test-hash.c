#include "base/hash.h"
#include "support/support.h"

/* If one of these changes, so does every user's avatar. */
Test(hash, keys_hash_to_frozen_values)
{
  cr_expect_eq(mien_hash_key("", ""), 0xab3e7c0b);
  cr_expect_eq(mien_hash_key("shape:", "agent-42"), 0x3dd69298);
  cr_expect_eq(mien_hash_key("color:", "agent-42"), 0xe1652bb4);
  cr_expect_eq(mien_hash_key("", "猫"), 0x5bbacd11);
  cr_expect_eq(mien_hash_split(0, 0), 0x92ca2f0e);
  cr_expect_eq(mien_hash_split(42, 7), 0x7e178cee);
}

Test(hash, bytes_hash_to_the_published_fnv1a_vectors)
{
  cr_expect_eq(mien_hash_bytes("", 0), 0xcbf29ce484222325);
  cr_expect_eq(mien_hash_bytes("a", 1), 0xaf63dc4c8601ec8c);
  cr_expect_eq(mien_hash_bytes("foobar", 6), 0x85944171f73967e8);
}

Test(hash, a_sequence_fills_the_unit_range_evenly)
{
  int tenths[10] = { 0 };

  for (int index = -5000; index < 5000; index++) {
    double value = mien_hash_unit(42, index);

    cr_assert(value >= 0 && value < 1);
    tenths[(int)(value * 10)]++;
  }
  for (int i = 0; i < 10; i++)
    cr_expect(tenths[i] > 900 && tenths[i] < 1100, "tenth %d has %d", i, tenths[i]);
}
