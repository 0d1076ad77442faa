#include <mien/mien-directives.h>

#include <string.h>

#include "director/directive-grammar.h"

#define MOST_HELD_BYTES 256
#define MOST_LINE_FEEDS 2
#define REPLACEMENT_CHARACTER 0xfffd
#define INCOMPLETE_CHARACTER ((gunichar)-2)

/**
 * MienDirectiveFilter:
 *
 * Takes the hidden directives out of a language model's reply while it streams in.
 *
 * A directive is `<!--mien:EMOTION[:GESTURE]-->`, `<!--live2d:EXPRESSION[:MOTION]-->` or
 * `<!--emote:WORD-->`. Any other comment stays in the text. The text is trimmed at both ends, and
 * three or more line feeds become two.
 *
 * Signals give the text and the directives in order. However the reply is cut into chunks, the
 * directives and the text between them are the same. At most 256 bytes are held back. A handler
 * must not feed or finish the filter that called it.
 */
struct _MienDirectiveFilter {
  GObject parent_instance;

  /* Each byte passes through these in turn, and no step sees where a chunk ended. */
  GString *character; /* the first bytes of one */
  GString *comment;   /* from a '<' that may start a directive */
  GString *spaces;    /* which are dropped if the reply ends here */
  GString *text;      /* certain, and yet to be emitted */

  gboolean has_shown_text;
  guint line_feeds; /* in a row, just now */
  gboolean is_busy;
};

enum {
  SIGNAL_TEXT,
  SIGNAL_CUE,
  SIGNAL_EMOTE,
  SIGNAL_COUNT
};

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(MienDirectiveFilter, mien_directive_filter, G_TYPE_OBJECT)

static void
mien_directive_filter_finalize(GObject *object)
{
  MienDirectiveFilter *self = MIEN_DIRECTIVE_FILTER(object);

  g_string_free(self->character, TRUE);
  g_string_free(self->comment, TRUE);
  g_string_free(self->spaces, TRUE);
  g_string_free(self->text, TRUE);
  G_OBJECT_CLASS(mien_directive_filter_parent_class)->finalize(object);
}

static void
mien_directive_filter_class_init(MienDirectiveFilterClass *klass)
{
  GType type = G_TYPE_FROM_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = mien_directive_filter_finalize;

  /**
   * MienDirectiveFilter::text:
   * @self: the filter
   * @text: valid UTF-8, never empty
   *
   * Gives more of the text to show.
   */
  signals[SIGNAL_TEXT] = g_signal_new("text", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 1, G_TYPE_STRING);

  /**
   * MienDirectiveFilter::cue:
   * @self: the filter
   * @expression: an emotion, or an expression word of the `live2d` prefix
   * @motion: a gesture or a motion word; `none` if the directive had neither
   *
   * Gives a directive for the text that follows.
   */
  signals[SIGNAL_CUE] = g_signal_new("cue", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                     G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

  /**
   * MienDirectiveFilter::emote:
   * @self: the filter
   * @word: any word, with its ASCII letters in lower case
   *
   * Gives an emote that the model asked for.
   */
  signals[SIGNAL_EMOTE] = g_signal_new("emote", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                       G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mien_directive_filter_init(MienDirectiveFilter *self)
{
  self->character = g_string_new(NULL);
  self->comment = g_string_new(NULL);
  self->spaces = g_string_new(NULL);
  self->text = g_string_new(NULL);
}

/**
 * mien_directive_filter_new:
 *
 * Makes a filter, ready for a reply.
 *
 * Returns: (transfer full): the filter
 */
MienDirectiveFilter *
mien_directive_filter_new(void)
{
  return g_object_new(MIEN_TYPE_DIRECTIVE_FILTER, NULL);
}

static void
emit_text(MienDirectiveFilter *self)
{
  if (self->text->len > 0)
    g_signal_emit(self, signals[SIGNAL_TEXT], 0, self->text->str);
  g_string_truncate(self->text, 0);
}

static void
release_spaces(MienDirectiveFilter *self)
{
  g_string_append(self->text, self->spaces->str);
  g_string_truncate(self->spaces, 0);
}

static void
show(MienDirectiveFilter *self, gunichar character)
{
  if (character == '\n' && self->line_feeds == MOST_LINE_FEEDS)
    return;
  self->line_feeds = character == '\n' ? self->line_feeds + 1 : 0;

  if (!mien_directive_is_space(character)) {
    release_spaces(self);
    g_string_append_unichar(self->text, character);
    self->has_shown_text = TRUE;
  } else if (self->has_shown_text) {
    g_string_append_unichar(self->spaces, character);
  }
}

static void
release_comment(MienDirectiveFilter *self)
{
  for (const char *next = self->comment->str; *next; next = g_utf8_next_char(next))
    show(self, g_utf8_get_char(next));
  g_string_truncate(self->comment, 0);
}

static void
close_comment(MienDirectiveFilter *self)
{
  g_auto(MienDirective) directive = { 0 };

  if (!mien_directive_parse(self->comment->str, &directive)) {
    release_comment(self);
    return;
  }

  g_string_truncate(self->comment, 0);
  emit_text(self);
  if (directive.emote)
    g_signal_emit(self, signals[SIGNAL_EMOTE], 0, directive.emote);
  else
    g_signal_emit(self, signals[SIGNAL_CUE], 0, directive.expression, directive.motion);
}

static void
take_character(MienDirectiveFilter *self, gunichar character)
{
  GString *comment = self->comment;

  if (character == '<') {
    release_comment(self);
  } else if (comment->len == 0) {
    show(self, character);
    return;
  }

  g_string_append_unichar(comment, character);
  if (strncmp(comment->str, MIEN_COMMENT_OPEN, MIN(comment->len, strlen(MIEN_COMMENT_OPEN))) != 0)
    release_comment(self);
  else if (g_str_has_suffix(comment->str, MIEN_COMMENT_CLOSE))
    close_comment(self);
}

static void
abandon_character(MienDirectiveFilter *self)
{
  if (self->character->len > 0)
    take_character(self, REPLACEMENT_CHARACTER);
  g_string_truncate(self->character, 0);
}

static void
take_byte(MienDirectiveFilter *self, char byte)
{
  gboolean continues = ((guint8)byte & 0xc0) == 0x80;

  if (!continues)
    abandon_character(self);
  g_string_append_c(self->character, byte);

  gunichar character =
      g_utf8_get_char_validated(self->character->str, (gssize)self->character->len);
  if (byte && character == INCOMPLETE_CHARACTER)
    return;
  g_string_truncate(self->character, 0);
  take_character(self, byte && g_unichar_validate(character) ? character : REPLACEMENT_CHARACTER);
}

/* Spaces go first, so that a long run of them costs no directive. */
static void
limit_what_is_held(MienDirectiveFilter *self)
{
  while (self->spaces->len + self->comment->len + self->character->len > MOST_HELD_BYTES) {
    if (self->spaces->len > 0)
      release_spaces(self);
    else
      release_comment(self);
  }
}

/**
 * mien_directive_filter_feed:
 * @self: a filter
 * @chunk: (array length=length) (element-type guint8): more of the reply, in UTF-8
 * @length: its length in bytes, or -1 if a zero byte ends it
 *
 * Reads a chunk, which may be cut anywhere, even inside a character, and emits all that is now
 * certain. A zero byte, or one that is not UTF-8, becomes U+FFFD.
 */
void
mien_directive_filter_feed(MienDirectiveFilter *self, const char *chunk, gssize length)
{
  g_return_if_fail(MIEN_IS_DIRECTIVE_FILTER(self));
  g_return_if_fail(chunk != NULL || length == 0);
  g_return_if_fail(!self->is_busy);

  gsize count = length < 0 ? strlen(chunk) : (gsize)length;

  g_object_ref(self);
  self->is_busy = TRUE;
  for (gsize i = 0; i < count; i++) {
    take_byte(self, chunk[i]);
    limit_what_is_held(self);
  }
  emit_text(self);
  self->is_busy = FALSE;
  g_object_unref(self);
}

/**
 * mien_directive_filter_finish:
 * @self: a filter
 *
 * Ends the reply, and emits as text what was held back, such as an unfinished comment. The filter
 * is then ready for another reply.
 */
void
mien_directive_filter_finish(MienDirectiveFilter *self)
{
  g_return_if_fail(MIEN_IS_DIRECTIVE_FILTER(self));
  g_return_if_fail(!self->is_busy);

  g_object_ref(self);
  self->is_busy = TRUE;
  abandon_character(self);
  release_comment(self);
  emit_text(self);
  g_string_truncate(self->spaces, 0);
  self->has_shown_text = FALSE;
  self->is_busy = FALSE;
  g_object_unref(self);
}
