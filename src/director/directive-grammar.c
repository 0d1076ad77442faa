#include "director/directive-grammar.h"

#include <string.h>

#include "base/name.h"
#include "director/cue.h"
#include "face/state.h"

#define CUSTOM "custom."
#define EMOTE_PREFIX "emote"
#define MOST_WORDS_IN_A_NAME 3 /* as in "look at user" */

static const char *const PREFIXES[] = { "mien", "live2d", EMOTE_PREFIX };

gboolean
mien_directive_is_space(gunichar character)
{
  /* GLib leaves out the vertical tab, the next-line control and the byte order mark. */
  return g_unichar_isspace(character) || character == '\v' || character == 0x85 ||
         character == 0xfeff;
}

static const char *
skip_spaces(const char *text)
{
  while (mien_directive_is_space(g_utf8_get_char(text)))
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

MienVerdict
mien_directive_starts(const MienLookahead *ahead)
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

    if (mien_directive_is_space(g_utf8_get_char(text)))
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

    g_string_append_unichar(body, mien_directive_is_space(character) ? ' ' : character);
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
read_name(const char *name, gboolean is_first, MienDirective *cue)
{
  gboolean is_custom =
      g_str_has_prefix(name, CUSTOM) && mien_name_check(name + strlen(CUSTOM), NULL);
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
read_field(const char *field, gboolean is_first, MienDirective *cue)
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

static void
read_cue(const char *body, MienDirective *cue)
{
  g_auto(GStrv) fields = g_strsplit_set(body, ":,", -1);

  for (char **field = fields; *field; field++)
    read_field(*field, field == fields, cue);
}

static void
read_emote(const char *body, MienDirective *directive)
{
  const char *word = body + strspn(body, " :");

  if (*word)
    directive->emote = g_strndup(word, strcspn(word, " :"));
}

/* An emote or a custom name may be any word, so nothing tells whether the last one is whole. */
static void
drop_cut_word(char *body, gboolean is_emote)
{
  char *word = body + strlen(body);

  while (word > body && !strchr(" :", word[-1]))
    word--;
  if (is_emote || g_str_has_prefix(word, CUSTOM))
    *word = '\0';
}

gboolean
mien_directive_parse(const MienLookahead *ahead, MienDirective *directive)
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
  if (is_emote)
    read_emote(body, directive);
  else
    read_cue(body, directive);
  return TRUE;
}

void
mien_directive_clear(MienDirective *directive)
{
  g_clear_pointer(&directive->expression, g_free);
  g_clear_pointer(&directive->motion, g_free);
  g_clear_pointer(&directive->emote, g_free);
}
