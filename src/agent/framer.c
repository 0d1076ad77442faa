#include "agent/framer.h"

#include <string.h>

#include "base/json-token.h"
#include "base/limit.h"
#include "base/text.h"

#define DATA_FIELD "data:"
#define BLANKS " \t"

/* Only the last two may span lines, so a JSON line that was cut short cannot swallow the next. */
typedef enum {
  FRAME_NONE,
  FRAME_LINE,
  FRAME_DATA,
  FRAME_PRETTY
} Frame;

struct MienFramer {
  MienFrameFunc *take_event;
  gpointer data;
  MienDecoder *decoder;
  GString *line; /* NULL while one that is too long goes by */
  guint64 line_number;

  Frame frame;
  GString *text; /* NULL once it is too long */
  guint64 first_line;
  gint64 depth;
  gboolean is_indented;
};

static const char *
skip_blanks(const char *text)
{
  return text + strspn(text, BLANKS);
}

static gboolean
is_only(const char *text, const char *word)
{
  return g_str_has_prefix(text, word) && !*skip_blanks(text + strlen(word));
}

/* What a server sends besides data, and comments. */
static gboolean
is_noise(const char *text)
{
  static const char *const prefixes[] = { ":", "event:", "id:", "retry:", "//" };

  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
    if (g_str_has_prefix(text, prefixes[i]))
      return TRUE;
  }
  return FALSE;
}

static void
drop(GString **text)
{
  if (*text)
    g_string_free(g_steal_pointer(text), TRUE);
}

static void
begin_event(MienFramer *self, Frame frame)
{
  self->frame = frame;
  self->text = g_string_new(NULL);
  self->first_line = self->line_number;
  self->depth = 0;
  self->is_indented = FALSE;
}

static void
end_event(MienFramer *self)
{
  if (self->frame != FRAME_NONE)
    self->take_event(self->text, self->first_line, self->data);
  self->frame = FRAME_NONE;
  drop(&self->text);
}

/* An event is given when its braces close: a pipe may stay silent long after that. */
static void
extend_event(MienFramer *self, const char *start, const char *end)
{
  if (self->text && self->text->len > 0)
    g_string_append_c(self->text, '\n');
  if (self->text && self->text->len + (gsize)(end - start) > MIEN_MAX_TEXT_BYTES)
    drop(&self->text);
  if (self->text)
    g_string_append_len(self->text, start, end - start);

  /* No string runs over the end of a line, so each line can be scanned alone. */
  for (MienJsonToken token = { .end = start }; self->frame != FRAME_LINE && token.end < end;) {
    token = mien_json_token(token.end, end);
    self->depth += (*token.start == '{') - (*token.start == '}');
  }
  if (self->depth <= 0)
    end_event(self);
}

static void
take_data(MienFramer *self, const char *data, const char *end)
{
  if (self->frame != FRAME_DATA) {
    end_event(self);
    if (data == end || is_only(data, "[DONE]"))
      return;
    begin_event(self, FRAME_DATA);
  }
  extend_event(self, data, end);
}

/* A brace in the first column starts another event, unless this one is printed with no indents. */
static gboolean
continues_pretty_event(const MienFramer *self, const char *line)
{
  return self->frame == FRAME_PRETTY && !g_str_has_prefix(line, DATA_FIELD) &&
         (*line != '{' || (!self->is_indented && is_only(line, "{")));
}

/* It is reported at once, since its end may never come. */
static void
skip_long_line(MienFramer *self)
{
  drop(&self->line);
  drop(&self->text);
  if (self->frame == FRAME_NONE)
    self->take_event(NULL, self->line_number, self->data);
}

static void
take_line(MienFramer *self, const char *line, const char *end)
{
  /* Files that were joined have a mark on more lines than the first. */
  if (g_str_has_prefix(line, MIEN_UTF8_MARK))
    line += strlen(MIEN_UTF8_MARK);

  const char *start = skip_blanks(line);
  if (continues_pretty_event(self, line)) {
    self->is_indented |= start > line;
    extend_event(self, line, end);
  } else if (g_str_has_prefix(start, DATA_FIELD)) {
    take_data(self, skip_blanks(start + strlen(DATA_FIELD)), end);
  } else if (start == end) {
    end_event(self);
  } else if (!is_noise(start)) {
    end_event(self);
    begin_event(self, is_only(start, "{") ? FRAME_PRETTY : FRAME_LINE);
    extend_event(self, start, end);
  }
}

static void
end_line(MienFramer *self)
{
  if (self->line)
    take_line(self, self->line->str, self->line->str + self->line->len);
  drop(&self->line);
  self->line = g_string_new(NULL);
  self->line_number++;
}

static void
take_bytes(MienFramer *self, const char *chunk, gsize length, gboolean is_last)
{
  g_autoptr(GString) text = mien_decoder_feed(self->decoder, chunk, length, is_last);

  for (const char *next = text->str, *end = next + text->len; next < end;) {
    const char *feed = memchr(next, '\n', (gsize)(end - next));
    gssize count = (feed ? feed : end) - next;

    if (self->line && self->line->len + (gsize)count > MIEN_MAX_TEXT_BYTES)
      skip_long_line(self);
    if (self->line)
      g_string_append_len(self->line, next, count);
    if (feed)
      end_line(self);
    next += count + 1;
  }
}

MienFramer *
mien_framer_new(MienFrameFunc *take_event, gpointer data)
{
  MienFramer *self = g_new0(MienFramer, 1);

  self->take_event = take_event;
  self->data = data;
  self->decoder = mien_decoder_new();
  self->line = g_string_new(NULL);
  self->line_number = 1;
  return self;
}

void
mien_framer_free(MienFramer *self)
{
  mien_decoder_free(self->decoder);
  drop(&self->line);
  drop(&self->text);
  g_free(self);
}

void
mien_framer_feed(MienFramer *self, const char *chunk, gsize length)
{
  take_bytes(self, chunk, length, FALSE);
}

void
mien_framer_finish(MienFramer *self)
{
  take_bytes(self, "", 0, TRUE);
  if (self->line && self->line->len > 0)
    end_line(self);
  end_event(self);
}
