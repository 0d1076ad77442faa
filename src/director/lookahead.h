/* The part of a streaming reply that has come, and is yet to be read. A verdict on it never changes
 * when more comes, so no verdict depends on where a chunk ended. */
#pragma once

#include <glib.h>

#define MIEN_COMMENT_OPEN "<!--"
#define MIEN_COMMENT_CLOSE "-->"

typedef enum {
  MIEN_LOOKAHEAD_GROWING,
  MIEN_LOOKAHEAD_FULL, /* more may follow, but cannot be waited for */
  MIEN_LOOKAHEAD_LAST, /* the reply ends with it */
} MienLookaheadState;

typedef struct {
  const char *text; /* valid UTF-8 */
  MienLookaheadState state;
} MienLookahead;

typedef enum {
  MIEN_VERDICT_NO,
  MIEN_VERDICT_YES,
  MIEN_VERDICT_WAIT, /* only while the lookahead is growing */
} MienVerdict;
