#include "paint/huffman.h"

#include <stdlib.h>

typedef struct {
  guint32 weight;
  guint16 symbol; /* of a leaf */
  guint16 parent;
} Node;

static int
compare_leaves(const void *a, const void *b)
{
  const Node *first = a;
  const Node *second = b;

  if (first->weight != second->weight)
    return first->weight < second->weight ? -1 : 1;
  return first->symbol - second->symbol;
}

/* Lightest first. Decoders refuse an incomplete code, so unused symbols make up a pair. */
static guint
collect_leaves(const guint32 *counts, guint symbol_count, Node *leaves)
{
  guint count = 0;

  for (guint symbol = 0; symbol < symbol_count; symbol++) {
    if (counts[symbol] > 0 || count + symbol_count - symbol <= 2)
      leaves[count++] = (Node){ counts[symbol], (guint16)symbol, 0 };
  }
  qsort(leaves, count, sizeof *leaves, compare_leaves);
  return count;
}

/* Branches are made in order of weight, so the lightest node is the next leaf or the next branch.
 */
static void
join_leaves(Node *nodes, guint leaf_count)
{
  guint leaf = 0;
  guint branch = leaf_count;

  for (guint parent = leaf_count; parent < 2 * leaf_count - 1; parent++) {
    nodes[parent].weight = 0;
    for (int i = 0; i < 2; i++) {
      gboolean takes_leaf =
          leaf < leaf_count && (branch == parent || nodes[leaf].weight <= nodes[branch].weight);
      Node *child = &nodes[takes_leaf ? leaf++ : branch++];

      child->parent = (guint16)parent;
      nodes[parent].weight += child->weight;
    }
  }
}

/* Returns the longest. */
static guint
set_lengths(const Node *nodes, guint leaf_count, MienCode *codes)
{
  guint8 depths[2 * MIEN_HUFFMAN_MAX_SYMBOLS] = { 0 };

  for (guint i = 2 * leaf_count - 2; i-- > 0;) {
    depths[i] = (guint8)(depths[nodes[i].parent] + 1);
    if (i < leaf_count)
      codes[nodes[i].symbol].length = depths[i];
  }
  return depths[0];
}

static guint16
reverse_bits(guint bits, guint length)
{
  bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
  bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
  bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
  return (guint16)(GUINT16_SWAP_LE_BE(bits) >> (16 - length));
}

static void
set_bits(MienCode *codes, guint symbol_count)
{
  guint of_length[MIEN_HUFFMAN_MAX_LENGTH + 1] = { 0 };
  guint next[MIEN_HUFFMAN_MAX_LENGTH + 1] = { 0 };

  for (guint symbol = 0; symbol < symbol_count; symbol++)
    of_length[codes[symbol].length]++;
  for (guint length = 2; length <= MIEN_HUFFMAN_MAX_LENGTH; length++)
    next[length] = 2 * (next[length - 1] + of_length[length - 1]);
  for (MienCode *code = codes; code < codes + symbol_count; code++)
    code->bits = reverse_bits(next[code->length]++, code->length);
}

void
mien_huffman_build(const guint32 *counts, guint symbol_count, guint longest, MienCode *codes)
{
  Node nodes[2 * MIEN_HUFFMAN_MAX_SYMBOLS] = { 0 };
  guint leaf_count = collect_leaves(counts, symbol_count, nodes);

  for (guint symbol = 0; symbol < symbol_count; symbol++)
    codes[symbol].length = 0;
  join_leaves(nodes, leaf_count);
  /* More even weights make a shallower tree. */
  while (set_lengths(nodes, leaf_count, codes) > longest) {
    for (guint i = 0; i < leaf_count; i++)
      nodes[i].weight = nodes[i].weight / 2 + 1;
    join_leaves(nodes, leaf_count);
  }
  set_bits(codes, symbol_count);
}
