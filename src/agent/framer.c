#include "agent/framer.h"

#include <string.h>

#include "agent/lines.h"
#include "base/limit.h"

#define DATA_FIELD "data:"
#define BLANKS " \t"

/* Only the last two may take more than a line, so a JSON line that was cut short costs no other. */
typedef enum {
  FRAME_NONE,
  FRAME_LINE,
  FRAME_DATA,
  FRAME_PRETTY
} Frame;

struct MienFramer {
  MienFrameFunc *take_event;
  gpointer data;
  MienLines *lines;
  guint64 line_number;

  Frame frame;
  GString *text; /* NULL once it is too long */
  guint64 first_line;
  gint64 depth;
  gboolean is_indented;
};

static gboolean
starts_with(const char *text, const char *prefix)
{
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *
skip_blanks(const char *text)
{
  return text + strspn(text, BLANKS);
}

static gboolean
is_only(const char *text, const char *word)
{
  return starts_with(text, word) && !*skip_blanks(text + strlen(word));
}

/* What a server sends besides data, and comments. */
static gboolean
is_noise(const char *text)
{
  static const char *const prefixes[] = { ":", "event:", "id:", "retry:", "//" };

  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
    if (starts_with(text, prefixes[i]))
      return TRUE;
  }
  return FALSE;
}

/* No JSON string runs over the end of a line. */
static gint64
depth_change(const char *next, const char *end)
{
  gboolean is_in_string = FALSE;
  gint64 change = 0;

  for (; next < end; next++) {
    if (*next == '\\')
      next++;
    else if (*next == '"')
      is_in_string = !is_in_string;
    else if (!is_in_string)
      change += (*next == '{') - (*next == '}');
  }
  return change;
}

static void
drop_text(MienFramer *self)
{
  if (self->text)
    g_string_free(g_steal_pointer(&self->text), TRUE);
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
  drop_text(self);
}

/* An event is given when its braces close: a pipe may stay silent long after that. */
static void
extend_event(MienFramer *self, const char *start, const char *end)
{
  if (self->text && self->text->len > 0)
    g_string_append_c(self->text, '\n');
  if (self->text && self->text->len + (gsize)(end - start) > MIEN_MAX_TEXT_BYTES)
    drop_text(self);
  if (self->text)
    g_string_append_len(self->text, start, end - start);

  self->depth += depth_change(start, end);
  if (self->frame == FRAME_LINE || self->depth <= 0)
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
  return self->frame == FRAME_PRETTY && !starts_with(line, DATA_FIELD) &&
         (*line != '{' || (!self->is_indented && is_only(line, "{")));
}

static void
take_long_line(MienFramer *self)
{
  gboolean is_alone = self->frame == FRAME_NONE;

  if (is_alone)
    begin_event(self, FRAME_LINE);
  drop_text(self);
  if (is_alone)
    end_event(self);
}

static void
take_whole_line(MienFramer *self, const GString *line)
{
  const char *start = skip_blanks(line->str);
  const char *end = line->str + line->len;

  if (continues_pretty_event(self, line->str)) {
    self->is_indented |= start > line->str;
    extend_event(self, line->str, end);
  } else if (starts_with(start, DATA_FIELD)) {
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
take_line(const GString *line, gpointer data)
{
  MienFramer *self = data;

  self->line_number++;
  if (line)
    take_whole_line(self, line);
  else
    take_long_line(self);
}

MienFramer *
mien_framer_new(MienFrameFunc *take_event, gpointer data)
{
  MienFramer *self = g_new0(MienFramer, 1);

  self->take_event = take_event;
  self->data = data;
  self->lines = mien_lines_new(take_line, self);
  return self;
}

void
mien_framer_free(MienFramer *self)
{
  mien_lines_free(self->lines);
  drop_text(self);
  g_free(self);
}

void
mien_framer_feed(MienFramer *self, const char *chunk, gsize length)
{
  mien_lines_feed(self->lines, chunk, length);
}

void
mien_framer_finish(MienFramer *self)
{
  mien_lines_finish(self->lines);
  end_event(self);
}
