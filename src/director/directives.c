#include "director/directives.h"

#include <string.h>

#include "base/name.h"
#include "director/markdown.h"
#include "director/request.h"
#include "face/state.h"

/* As much as was understood, in canonical spellings: a cue's two words, or an emote. */
typedef struct {
  gsize length; /* of its text, in bytes */
  char *expression;
  char *motion;
  char *emote;
} Directive;

#define EMOTE_PREFIX "emote"
#define MOST_WORDS_IN_A_NAME 3 /* as in "look at user" */

static const char *const PREFIXES[] = { "mien", "live2d", EMOTE_PREFIX };

static gboolean
is_space(gunichar character)
{
  /* GLib leaves out the vertical tab, the next-line control and the byte order mark. */
  return g_unichar_isspace(character) || character == '\v' || character == 0x85 ||
         character == 0xfeff;
}

static const char *
skip_spaces(const char *text)
{
  while (is_space(g_utf8_get_char(text)))
    text = g_utf8_next_char(text);
  return text;
}

/* Whether the text starts with a word, or ends within it. If so, it is moved past that. */
static gboolean
skip_word(const char **text, const char *word)
{
  gsize length = strnlen(*text, strlen(word));

  if (g_ascii_strncasecmp(*text, word, length) != 0)
    return FALSE;
  *text += length;
  return TRUE;
}

/* Where the colon after the prefix is, or the end of a text that stops short of it, or NULL. */
static const char *
find_colon(const char *text, const char **prefix)
{
  if (!skip_word(&text, MIEN_COMMENT_OPEN))
    return NULL;
  text = skip_spaces(text + strspn(text, "-"));

  for (gsize i = 0; i < G_N_ELEMENTS(PREFIXES); i++) {
    if (skip_word(&text, PREFIXES[i])) {
      *prefix = PREFIXES[i];
      text = skip_spaces(text);
      return *text == ':' || !*text ? text : NULL;
    }
  }
  return NULL;
}

/* Whether the text starts with a comment that has one of our prefixes. */
static MienVerdict
starts_directive(const MienLookahead *ahead)
{
  const char *prefix;
  const char *colon = find_colon(ahead->text, &prefix);

  if (!colon || *colon)
    return colon ? MIEN_VERDICT_YES : MIEN_VERDICT_NO;
  if (ahead->state == MIEN_LOOKAHEAD_GROWING)
    return MIEN_VERDICT_WAIT;
  return ahead->state == MIEN_LOOKAHEAD_LAST && g_str_has_prefix(ahead->text, MIEN_COMMENT_OPEN)
             ? MIEN_VERDICT_YES
             : MIEN_VERDICT_NO;
}

/* Where the closing mark is, or what shows that there is none: another comment, a new paragraph, a
 * fence or the end of the text. */
static const char *
find_close(const char *text)
{
  int line_feeds = 0;

  for (; *text; text = g_utf8_next_char(text)) {
    const char *mark = text;

    if (is_space(g_utf8_get_char(text)))
      line_feeds += *text == '\n';
    else if (skip_word(&mark, MIEN_COMMENT_CLOSE) || skip_word(&mark, MIEN_COMMENT_OPEN))
      return *mark || mark[-1] == '>' ? text : mark;
    else if (line_feeds > 1 || (line_feeds == 1 && strchr("`~", *text)))
      break;
    else
      line_feeds = 0;
  }
  return text;
}

/* The end of a directive that has no closing mark before `limit`. What follows its names is the
 * reply, unless a mistyped mark ends it or the reply was cut off within it. */
static const char *
guess_end(const char *colon, const char *limit, gboolean is_last)
{
  const char *line_end = MIN(colon + strcspn(colon, "\r\n"), limit);
  const char *end = colon;

  for (const char *next = colon; next < line_end; next++) {
    if (*next == '>' && next[-1] != ' ')
      return next + 1;
  }
  if (is_last && !*skip_spaces(line_end))
    return line_end;
  while (g_ascii_isalnum(*end) || (*end && strchr(":._-", *end)) || (*end == ' ' && end[-1] == ':'))
    end++;
  return end;
}

/* The text after the prefix, in lower case, with plain spaces and no closing mark. */
static char *
dup_body(const char *start, const char *end)
{
  GString *body = g_string_new(NULL);

  end -= end[-1] == '>';
  while (end > start &&
         g_unichar_type(g_utf8_get_char(g_utf8_prev_char(end))) == G_UNICODE_DASH_PUNCTUATION)
    end = g_utf8_prev_char(end);

  for (; start < end; start = g_utf8_next_char(start)) {
    gunichar character = g_utf8_get_char(start);

    g_string_append_unichar(body, is_space(character) ? ' ' : character);
  }
  g_string_replace(body, ", ", ":", 0);
  return g_string_free(g_string_ascii_down(body), FALSE);
}

static char *
dup_canonical(const char *const *names, const char *word)
{
  int index = mien_name_index(names, word);

  return index < 0 ? NULL : g_strdup(names[index]);
}

/* Fills a place of the cue that is still empty. A custom name is an emotion only in first place. */
static gboolean
read_name(const char *name, gboolean is_first, Directive *cue)
{
  gboolean is_custom = g_str_has_prefix(name, MIEN_CUSTOM_PREFIX) &&
                       mien_name_check(name + strlen(MIEN_CUSTOM_PREFIX), NULL);
  char *expression =
      is_custom && is_first ? g_strdup(name) : dup_canonical(mien_emotion_names, name);

  if (!expression)
    expression = dup_canonical(mien_cue_expression_names, name);
  if (expression && !cue->expression) {
    cue->expression = expression;
    return TRUE;
  }
  g_free(expression);
  if (cue->motion)
    return FALSE;

  cue->motion = is_custom ? g_strdup(name) : dup_canonical(mien_gesture_names, name);
  /* The other motions are ways to act an expression out. */
  if (!cue->motion && cue->expression)
    cue->motion = dup_canonical(mien_cue_motion_names, name);
  return cue->motion != NULL;
}

/* Reads up to the first word that is no name, so that "not happy" is not taken for "happy". */
static void
read_field(const char *field, gboolean is_first, Directive *cue)
{
  g_auto(GStrv) words = g_strsplit_set(field, " \"'()[]", -1);
  g_autoptr(GString) name = g_string_new(NULL);
  int count = 0;

  for (char **word = words; *word && count < MOST_WORDS_IN_A_NAME; word++) {
    if (!**word)
      continue;
    g_string_append(name, *word);
    count++;
    if (read_name(name->str, is_first && !cue->expression, cue)) {
      g_string_truncate(name, 0);
      count = 0;
    }
  }
}

/* An emote or a custom name may be any word, so nothing tells whether the last one is whole. */
static void
drop_cut_word(char *body, gboolean is_emote)
{
  char *word = body + strlen(body);

  while (word > body && !strchr(" :", word[-1]))
    word--;
  if (is_emote || g_str_has_prefix(word, MIEN_CUSTOM_PREFIX))
    *word = '\0';
}

/* Reads the directive that the text starts with. FALSE if more of it must be waited for. */
static gboolean
parse_directive(const MienLookahead *ahead, Directive *directive)
{
  const char *prefix = NULL;
  const char *colon = find_colon(ahead->text, &prefix);
  const char *end = find_close(colon);

  if (!*end && ahead->state == MIEN_LOOKAHEAD_GROWING)
    return FALSE;
  if (g_str_has_prefix(end, MIEN_COMMENT_CLOSE))
    end += strlen(MIEN_COMMENT_CLOSE);
  else
    end = guess_end(colon, end, ahead->state == MIEN_LOOKAHEAD_LAST);
  directive->length = (gsize)(end - ahead->text);
  if (!*colon)
    return TRUE;

  g_autofree char *body = dup_body(colon + 1, end);
  gboolean is_emote = g_str_equal(prefix, EMOTE_PREFIX);

  if (!*end && !strchr("->", end[-1]))
    drop_cut_word(body, is_emote);
  if (is_emote) {
    const char *word = body + strspn(body, " :");

    directive->emote = *word ? g_strndup(word, strcspn(word, " :")) : NULL;
    return TRUE;
  }

  g_auto(GStrv) fields = g_strsplit_set(body, ":,", -1);
  for (char **field = fields; *field; field++)
    read_field(*field, field == fields, directive);
  return TRUE;
}

static void
directive_clear(Directive *directive)
{
  g_clear_pointer(&directive->expression, g_free);
  g_clear_pointer(&directive->motion, g_free);
  g_clear_pointer(&directive->emote, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Directive, directive_clear)

gboolean
mien_directive_can_hold(const char *head, const char *word)
{
  g_autofree char *comment = g_strconcat(MIEN_COMMENT_OPEN, head, word, MIEN_COMMENT_CLOSE, NULL);
  const MienLookahead ahead = { comment, MIEN_LOOKAHEAD_LAST };
  g_auto(Directive) directive = { 0 };

  if (strpbrk(word, "<>") || !parse_directive(&ahead, &directive))
    return FALSE;

  const char *read = directive.motion ? directive.motion : directive.expression;
  if (directive.emote)
    read = directive.emote;
  return read && mien_name_equal(read, word);
}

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
  if (is_space(character)) {
    show_space(self, character);
    return;
  }

  release_spaces(self);
  g_string_append_unichar(self->text, character);
  self->has_shown_text = TRUE;
  self->line_feeds = 0;
}

static void
play(MienDirectiveFilter *self, const Directive *directive)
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

static gsize
read_directive(MienDirectiveFilter *self, const MienLookahead *ahead)
{
  g_auto(Directive) directive = { 0 };

  if (!parse_directive(ahead, &directive))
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

  if (!self->has_shown_text && !is_space(character)) {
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
  MienVerdict starts = *ahead->text == '<' ? starts_directive(ahead) : MIEN_VERDICT_NO;

  if (starts != MIEN_VERDICT_YES)
    return starts == MIEN_VERDICT_WAIT ? 0 : read_character(self, ahead);

  MienVerdict is_code = mien_markdown_comment_is_code(&self->markdown, ahead);
  if (is_code == MIEN_VERDICT_WAIT)
    return 0;
  return is_code == MIEN_VERDICT_YES ? read_character(self, ahead) : read_directive(self, ahead);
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
