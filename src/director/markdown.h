/* Follows CommonMark, a character at a time, as far as it takes to tell code from prose. Raw HTML
 * and links are prose like any other. */
#pragma once

#include <glib.h>

#define MIEN_COMMENT_OPEN "<!--"
#define MIEN_COMMENT_CLOSE "-->"

typedef enum {
  MIEN_LOOKAHEAD_GROWING,
  MIEN_LOOKAHEAD_FULL, /* more may follow, but cannot be waited for */
  MIEN_LOOKAHEAD_LAST, /* the reply ends with it */
} MienLookaheadState;

/* The part of a streaming reply that has arrived but is not read yet. A yes or no about it never
 * changes when more arrives, so no result depends on where a chunk ended. */
typedef struct {
  const char *text; /* valid UTF-8 */
  MienLookaheadState state;
} MienLookahead;

typedef enum {
  MIEN_VERDICT_NO,
  MIEN_VERDICT_YES,
  MIEN_VERDICT_WAIT, /* only while the lookahead is growing */
} MienVerdict;

#define MIEN_MARKDOWN_MOST_CONTAINERS 32
#define MIEN_MARKDOWN_MOST_OPENERS 16
#define MIEN_MARKDOWN_MARGIN_COLUMNS 256

typedef enum {
  MIEN_LEAF_NONE,
  MIEN_LEAF_PARAGRAPH,
  MIEN_LEAF_HEADING,
  MIEN_LEAF_INDENTED_CODE,
  MIEN_LEAF_FENCED_CODE,
} MienLeaf;

/* The blocks that are open. */
typedef struct {
  guint8 containers[MIEN_MARKDOWN_MOST_CONTAINERS]; /* a list item's indent, or 0 for a quote */
  guint depth;
  gboolean is_item_empty; /* the innermost, which a blank line then ends */
  MienLeaf leaf;
} MienBlocks;

typedef struct {
  gunichar mark; /* 0 for no fence */
  gsize length;
  gboolean is_whole; /* something else has followed its marks */
  guint depth;
} MienFence;

/* All zeros is the start of a text. It holds no pointer, so a copy can read ahead. */
typedef struct {
  MienBlocks blocks;
  MienFence opening;   /* of the fenced code that is open */
  MienFence candidate; /* what this line is, unless the rest of it says otherwise */

  /* The start of this line, while it has only spaces and the marks of blocks. Tabs are expanded. */
  char margin[MIEN_MARKDOWN_MARGIN_COLUMNS];
  guint margin_length;
  gboolean is_past_margin;
  gboolean follows_return;

  /* The lengths of this paragraph's runs of backticks that have found no match yet. */
  gsize openers[MIEN_MARKDOWN_MOST_OPENERS];
  guint opener_count;
  guint paragraph;  /* changes when one ends */
  gsize backticks;  /* in a row, just now */
  gboolean escapes; /* a backslash applies to the next character, or to the first of those */
} MienMarkdown;

typedef enum {
  MIEN_SPACE_PROSE,
  MIEN_SPACE_AFTER_CODE, /* it is code if more indented code follows */
  MIEN_SPACE_CODE,
} MienSpace;

void mien_markdown_take(MienMarkdown *self, gunichar character);
/* In place of a comment that is left out of the text. */
void mien_markdown_skip_comment(MienMarkdown *self);

/* What the white space that was just taken belongs to. */
MienSpace mien_markdown_classify_space(const MienMarkdown *self);
/* Whether a comment that comes next is in a code block or a code span. */
MienVerdict mien_markdown_comment_is_code(const MienMarkdown *self, const MienLookahead *ahead);
/* With only an indent taken: whether the line starts code or a list, whose meaning it changes. */
MienVerdict mien_markdown_needs_indent(const MienMarkdown *self, const MienLookahead *ahead);
