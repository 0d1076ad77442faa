/* Where a directive ends in a model's text, and what it means. */
#pragma once

#include "director/lookahead.h"

/* As much as was understood, in canonical spellings: a cue's two words, or an emote. */
typedef struct {
  gsize length; /* of its text, in bytes */
  char *expression;
  char *motion;
  char *emote;
} MienDirective;

/* Whether the text starts with a comment that has one of our prefixes. */
MienVerdict mien_directive_starts(const MienLookahead *ahead);
/* Reads that comment. FALSE if more of it must be waited for. */
gboolean mien_directive_parse(const MienLookahead *ahead, MienDirective *directive);
void mien_directive_clear(MienDirective *directive);

gboolean mien_directive_is_space(gunichar character);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienDirective, mien_directive_clear)
