#include <mien/mien-directives.h>

#include <string.h>

#include "director/directive-grammar.h"
#include "director/markdown.h"

#define MOST_HELD_SPACE_BYTES 256
#define MOST_LOOKAHEAD_BYTES 1024
#define MOST_LINE_FEEDS 2
#define REPLACEMENT_CHARACTER 0xfffd
#define INCOMPLETE_CHARACTER ((gunichar)-2)

/**
 * MienDirectiveFilter:
 *
 * Takes the hidden directives out of a language model's reply while it streams in.
 *
 * A directive is `<!--mien:EMOTION[:GESTURE]-->`, `<!--live2d:EXPRESSION[:MOTION]-->` or
 * `<!--emote:WORD-->`. One that is misspelt or cut off is taken out too, and any other comment
 * stays in the text. Markdown code passes unchanged, with any directive that is in it. The rest is
 * trimmed at both ends, and three or more line feeds become two.
 *
 * Signals give the text and the directives in order. However the reply is cut into chunks, the
 * directives and the text between them are the same. At most 256 bytes of white space are held
 * back, and 1 KiB of what may be a directive. A handler must not feed or finish the filter that
 * called it.
 */
struct _MienDirectiveFilter {
  GObject parent_instance;

  /* Each byte passes through these in turn. */
  GString *character; /* the first bytes of one */
  GString *unread;    /* from a character whose meaning depends on what follows */
  GString *spaces;    /* which are dropped if the reply ends here */
  GString *text;      /* certain, and yet to be emitted */

  MienMarkdown markdown; /* of the text without its directives */
  char *expression;      /* of the last cue, or NULL */
  gboolean has_shown_text;
  gboolean line_has_directive; /* only known before any text */
  guint line_feeds;            /* in a row, just now */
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
  g_string_free(self->unread, TRUE);
  g_string_free(self->spaces, TRUE);
  g_string_free(self->text, TRUE);
  g_free(self->expression);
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
   * Gives a directive for the text that follows. If it names only a gesture, the expression is that
   * of the reply's last cue, or else `neutral`.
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
  self->unread = g_string_new(NULL);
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

/* Forgets the white space that the reply has started with. */
static void
trim_start(MienDirectiveFilter *self)
{
  g_string_truncate(self->spaces, 0);
  self->markdown = (MienMarkdown){ 0 };
  self->line_has_directive = FALSE;
}

static void
show_space(MienDirectiveFilter *self, gunichar character)
{
  MienSpace kind = mien_markdown_classify_space(&self->markdown);

  if (!self->has_shown_text && character != ' ' && character != '\t') {
    trim_start(self);
    return;
  }

  self->line_feeds = character == '\n' ? MIN(self->line_feeds, MOST_LINE_FEEDS) + 1 : 0;
  if (kind != MIEN_SPACE_PROSE || self->line_feeds <= MOST_LINE_FEEDS)
    g_string_append_unichar(self->spaces, character);
  if (!self->has_shown_text)
    g_string_truncate(self->spaces, MOST_HELD_SPACE_BYTES);
  else if (kind == MIEN_SPACE_CODE || self->spaces->len > MOST_HELD_SPACE_BYTES)
    release_spaces(self);
}

static void
show(MienDirectiveFilter *self, gunichar character)
{
  mien_markdown_take(&self->markdown, character);
  if (mien_directive_is_space(character)) {
    show_space(self, character);
    return;
  }

  release_spaces(self);
  g_string_append_unichar(self->text, character);
  self->has_shown_text = TRUE;
  self->line_feeds = 0;
}

static void
play(MienDirectiveFilter *self, const MienDirective *directive)
{
  if (directive->expression) {
    g_free(self->expression);
    self->expression = g_strdup(directive->expression);
  }

  if (directive->emote) {
    emit_text(self);
    g_signal_emit(self, signals[SIGNAL_EMOTE], 0, directive->emote);
  } else if (directive->expression || directive->motion) {
    emit_text(self);
    g_signal_emit(self, signals[SIGNAL_CUE], 0, self->expression ? self->expression : "neutral",
                  directive->motion ? directive->motion : "none");
  }
}

static MienVerdict
is_at_directive(const MienDirectiveFilter *self, const MienLookahead *ahead)
{
  MienVerdict starts = *ahead->text == '<' ? mien_directive_starts(ahead) : MIEN_VERDICT_NO;

  if (starts != MIEN_VERDICT_YES)
    return starts;

  MienVerdict is_code = mien_markdown_comment_is_code(&self->markdown, ahead);
  if (is_code == MIEN_VERDICT_WAIT)
    return MIEN_VERDICT_WAIT;
  return is_code == MIEN_VERDICT_YES ? MIEN_VERDICT_NO : MIEN_VERDICT_YES;
}

static gsize
read_directive(MienDirectiveFilter *self, const MienLookahead *ahead)
{
  g_auto(MienDirective) directive = { 0 };

  if (!mien_directive_parse(ahead, &directive))
    return 0;
  mien_markdown_skip_comment(&self->markdown);
  self->line_has_directive = TRUE;
  play(self, &directive);
  return directive.length;
}

/* One space after a directive only sets it off. */
static MienVerdict
keeps_first_indent(const MienDirectiveFilter *self, const MienLookahead *ahead)
{
  if (self->spaces->len == 0 || (self->line_has_directive && g_str_equal(self->spaces->str, " ")))
    return MIEN_VERDICT_NO;
  return mien_markdown_needs_indent(&self->markdown, ahead);
}

static gsize
read_character(MienDirectiveFilter *self, const MienLookahead *ahead)
{
  gunichar character = g_utf8_get_char(ahead->text);

  if (!self->has_shown_text && !mien_directive_is_space(character)) {
    MienVerdict keeps = keeps_first_indent(self, ahead);

    if (keeps == MIEN_VERDICT_WAIT)
      return 0;
    if (keeps == MIEN_VERDICT_NO)
      trim_start(self);
  }
  show(self, character);
  return (gsize)(g_utf8_next_char(ahead->text) - ahead->text);
}

/* Returns how many bytes were read, which is 0 if more must be waited for. */
static gsize
read_next(MienDirectiveFilter *self, const MienLookahead *ahead)
{
  MienVerdict is_directive = is_at_directive(self, ahead);

  if (is_directive == MIEN_VERDICT_WAIT)
    return 0;
  return is_directive == MIEN_VERDICT_YES ? read_directive(self, ahead)
                                          : read_character(self, ahead);
}

/* Reads all that is certain. */
static void
read_unread(MienDirectiveFilter *self, MienLookaheadState state)
{
  MienLookahead ahead = { self->unread->str, state };

  for (gsize length; *ahead.text && (length = read_next(self, &ahead)) > 0;) {
    ahead.text += length;
    if (state == MIEN_LOOKAHEAD_FULL)
      ahead.state = MIEN_LOOKAHEAD_GROWING;
  }
  g_string_erase(self->unread, 0, ahead.text - self->unread->str);
}

static void
take_character(MienDirectiveFilter *self, gunichar character)
{
  gsize length = (gsize)g_unichar_to_utf8(character, NULL);

  if (self->unread->len + length > MOST_LOOKAHEAD_BYTES)
    read_unread(self, MIEN_LOOKAHEAD_GROWING);
  while (self->unread->len + length > MOST_LOOKAHEAD_BYTES)
    read_unread(self, MIEN_LOOKAHEAD_FULL);
  g_string_append_unichar(self->unread, character);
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
  for (gsize i = 0; i < count; i++)
    take_byte(self, chunk[i]);
  read_unread(self, MIEN_LOOKAHEAD_GROWING);
  emit_text(self);
  self->is_busy = FALSE;
  g_object_unref(self);
}

/**
 * mien_directive_filter_finish:
 * @self: a filter
 *
 * Ends the reply, and emits what was held back. The filter is then ready for another reply.
 */
void
mien_directive_filter_finish(MienDirectiveFilter *self)
{
  g_return_if_fail(MIEN_IS_DIRECTIVE_FILTER(self));
  g_return_if_fail(!self->is_busy);

  g_object_ref(self);
  self->is_busy = TRUE;
  abandon_character(self);
  read_unread(self, MIEN_LOOKAHEAD_LAST);
  emit_text(self);
  trim_start(self);
  g_clear_pointer(&self->expression, g_free);
  self->has_shown_text = FALSE;
  self->is_busy = FALSE;
  g_object_unref(self);
}
