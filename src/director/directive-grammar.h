/* What one whole comment in a model's text means. */
#pragma once

#include <glib.h>

#define MIEN_COMMENT_OPEN "<!--"
#define MIEN_COMMENT_CLOSE "-->"

/* Either an expression and a motion, or an emote, in their canonical spellings. */
typedef struct {
  char *expression;
  char *motion;
  char *emote;
} MienDirective;

/* `comment` is valid UTF-8, with both of its marks. FALSE if it is not a directive. */
gboolean mien_directive_parse(const char *comment, MienDirective *directive);
void mien_directive_clear(MienDirective *directive);

gboolean mien_directive_is_space(gunichar character);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienDirective, mien_directive_clear)
