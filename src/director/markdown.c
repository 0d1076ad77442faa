#include "director/markdown.h"

#include <string.h>

#define DIGITS "0123456789"
#define MARGIN_CHARACTERS " \t>-+*_=#.)" DIGITS
#define TEXT 'x' /* stands for whatever follows a margin */
#define QUOTE 0
#define TAB_COLUMNS 4
#define CODE_INDENT 4
#define LEAST_MARKS 3 /* of a fence or a thematic break */
#define MOST_HEADING_MARKS 6
#define MOST_ITEM_DIGITS 9

/* What a margin makes of its line. */
typedef struct {
  MienBlocks blocks;
  gboolean continues_paragraph;
  gboolean may_start_block; /* with the character after the margin */
  guint own_depth;          /* less than that of the blocks for a lazy continuation line */
} Line;

static gboolean
is_one_of(gunichar character, const char *set)
{
  return character > 0 && character < 0x80 && strchr(set, (int)character);
}

static gboolean
is_code(MienLeaf leaf)
{
  return leaf == MIEN_LEAF_INDENTED_CODE || leaf == MIEN_LEAF_FENCED_CODE;
}

static gsize
indent_of(const char *text)
{
  return strspn(text, " ");
}

static gboolean
is_blank(const char *text)
{
  return !text[indent_of(text)];
}

static gboolean
skip_quote_mark(const char **text)
{
  const char *mark = *text + indent_of(*text);

  if (*mark != '>' || mark - *text >= CODE_INDENT)
    return FALSE;
  *text = mark + 1 + (mark[1] == ' ');
  return TRUE;
}

static gboolean
continue_container(const MienBlocks *blocks, guint level, const char **text)
{
  guint indent = blocks->containers[level];

  if (indent == QUOTE)
    return skip_quote_mark(text);
  if (is_blank(*text))
    return level + 1 < blocks->depth || !blocks->is_item_empty;
  if (indent_of(*text) < indent)
    return FALSE;
  *text += indent;
  return TRUE;
}

/* A thematic break, or the underline of a heading. */
static gboolean
is_rule(const char *text, gboolean follows_paragraph)
{
  const char *start = text + indent_of(text);
  const char mark[] = { *start, '\0' };
  int count = 0;

  if (start - text >= CODE_INDENT)
    return FALSE;
  if (follows_paragraph && is_one_of((guchar)*mark, "=-") && is_blank(start + strspn(start, mark)))
    return TRUE;
  for (text = start; *text && (*text == *mark || *text == ' '); text++)
    count += *text == *mark;
  return !*text && count >= LEAST_MARKS && is_one_of((guchar)*mark, "-*_");
}

static gboolean
is_heading(const char *text)
{
  gsize count = strspn(text, "#");

  return count > 0 && count <= MOST_HEADING_MARKS && (!text[count] || text[count] == ' ');
}

/* The indent of the content of a list item that starts here, or 0. */
static gsize
measure_item(const char *text, gboolean follows_paragraph)
{
  const char *start = text + indent_of(text);
  gsize digits = strspn(start, DIGITS);

  if (start - text >= CODE_INDENT || digits > MOST_ITEM_DIGITS ||
      !is_one_of((guchar)start[digits], digits > 0 ? ".)" : "-+*"))
    return 0;

  const char *rest = start + digits + 1;
  gsize gap = indent_of(rest);
  gboolean is_first = digits == 0 || g_ascii_strtoull(start, NULL, 10) == 1;

  if ((*rest && gap == 0) || (follows_paragraph && (is_blank(rest) || !is_first)))
    return 0;
  return (gsize)(rest - text) + (is_blank(rest) || gap > CODE_INDENT ? 1 : gap);
}

/* Returns the rest of the line. */
static const char *
open_containers(MienBlocks *blocks, const char *text)
{
  while (blocks->depth < MIEN_MARKDOWN_MOST_CONTAINERS) {
    gboolean follows_paragraph = blocks->leaf == MIEN_LEAF_PARAGRAPH;
    gsize indent = measure_item(text, follows_paragraph);

    if (is_rule(text, follows_paragraph) || (indent == 0 && !skip_quote_mark(&text)))
      break;
    text += MIN(indent, strlen(text));
    blocks->containers[blocks->depth++] = (guint8)indent;
    blocks->is_item_empty = is_blank(text);
    blocks->leaf = MIEN_LEAF_NONE;
  }
  return text;
}

static MienLeaf
choose_leaf(MienLeaf open, const char *text, gboolean may_continue_paragraph)
{
  if (open == MIEN_LEAF_FENCED_CODE)
    return open;
  if (is_blank(text))
    return open == MIEN_LEAF_INDENTED_CODE ? open : MIEN_LEAF_NONE;
  if (indent_of(text) >= CODE_INDENT)
    return may_continue_paragraph ? MIEN_LEAF_PARAGRAPH : MIEN_LEAF_INDENTED_CODE;
  if (is_rule(text, open == MIEN_LEAF_PARAGRAPH))
    return MIEN_LEAF_NONE;
  return is_heading(text + indent_of(text)) ? MIEN_LEAF_HEADING : MIEN_LEAF_PARAGRAPH;
}

static Line
read_margin(const MienMarkdown *self, gboolean has_text)
{
  const MienBlocks *before = &self->blocks;
  MienBlocks blocks = *before;
  char margin[MIEN_MARKDOWN_MARGIN_COLUMNS + 2];
  const char *text = margin;
  guint matched = 0;

  memcpy(margin, self->margin, self->margin_length);
  margin[self->margin_length] = has_text ? TEXT : '\0';
  margin[self->margin_length + 1] = '\0';

  while (matched < before->depth && continue_container(before, matched, &text))
    matched++;
  blocks.depth = matched;
  blocks.is_item_empty = FALSE;
  if (matched < before->depth)
    blocks.leaf = MIEN_LEAF_NONE;
  if (blocks.leaf != MIEN_LEAF_FENCED_CODE)
    text = open_containers(&blocks, text);

  gboolean may_continue = before->leaf == MIEN_LEAF_PARAGRAPH && blocks.depth == matched;
  blocks.leaf = choose_leaf(blocks.leaf, text, may_continue);

  gboolean continues = may_continue && blocks.leaf == MIEN_LEAF_PARAGRAPH;
  return (Line){
    .blocks = continues ? *before : blocks,
    .continues_paragraph = continues,
    .may_start_block = indent_of(text) < CODE_INDENT && text[indent_of(text)] == TEXT,
    .own_depth = blocks.depth,
  };
}

static void
end_paragraph(MienMarkdown *self)
{
  self->opener_count = 0;
  self->paragraph++;
}

/* `next` is 0 at the end of the line. */
static void
end_margin(MienMarkdown *self, gunichar next)
{
  Line line = read_margin(self, next != 0);

  self->blocks = line.blocks;
  self->is_past_margin = TRUE;
  if (!line.continues_paragraph)
    end_paragraph(self);
  if (line.may_start_block && is_one_of(next, "`~"))
    self->candidate = (MienFence){ .mark = next, .depth = line.own_depth };
}

static gboolean
extend_margin(MienMarkdown *self, gunichar character)
{
  guint columns = character == '\t' ? TAB_COLUMNS - self->margin_length % TAB_COLUMNS : 1;

  if (!is_one_of(character, MARGIN_CHARACTERS) ||
      self->margin_length + columns > MIEN_MARKDOWN_MARGIN_COLUMNS)
    return FALSE;
  memset(self->margin + self->margin_length, character == '\t' ? ' ' : (int)character, columns);
  self->margin_length += columns;
  return TRUE;
}

static void
extend_candidate(MienMarkdown *self, gunichar character)
{
  MienFence *fence = &self->candidate;

  if (character == fence->mark && !fence->is_whole) {
    fence->length++;
    return;
  }

  gboolean fits = self->blocks.leaf == MIEN_LEAF_FENCED_CODE
                      ? character == ' ' || character == '\t'
                      : character != '`' || fence->mark != '`';
  fence->is_whole = TRUE;
  if (!fits || fence->length < LEAST_MARKS)
    *fence = (MienFence){ 0 };
}

static void
end_line(MienMarkdown *self)
{
  const MienFence *fence = &self->candidate;

  if (!self->is_past_margin)
    end_margin(self, 0);

  if (self->blocks.leaf == MIEN_LEAF_FENCED_CODE) {
    if (fence->mark == self->opening.mark && fence->length >= self->opening.length)
      self->blocks.leaf = MIEN_LEAF_NONE;
  } else if (fence->length >= LEAST_MARKS) {
    self->opening = *fence;
    self->blocks.depth = fence->depth;
    self->blocks.leaf = MIEN_LEAF_FENCED_CODE;
    end_paragraph(self);
  }

  self->candidate = (MienFence){ 0 };
  self->margin_length = 0;
  self->is_past_margin = FALSE;
}

/* A backslash is plain text in a span, so it keeps a backtick from opening one but not from closing
 * one. An opener may never be closed, so those after it are kept too. */
static void
end_backticks(MienMarkdown *self)
{
  gsize length = self->backticks - (self->escapes ? 1 : 0);
  guint match = 0;

  while (match < self->opener_count && self->openers[match] != self->backticks)
    match++;
  if (match < self->opener_count)
    self->opener_count = match;
  else if (length > 0 && self->opener_count < MIEN_MARKDOWN_MOST_OPENERS)
    self->openers[self->opener_count++] = length;
  self->backticks = 0;
  self->escapes = FALSE;
}

static void
follow_spans(MienMarkdown *self, gunichar character)
{
  if (character == '`') {
    self->backticks++;
    return;
  }
  if (self->backticks > 0)
    end_backticks(self);
  self->escapes = character == '\\' && !self->escapes;
}

void
mien_markdown_take(MienMarkdown *self, gunichar character)
{
  gboolean follows_return = self->follows_return;

  self->follows_return = character == '\r';
  follow_spans(self, character);
  if (character == '\r' || character == '\n') {
    if (character == '\r' || !follows_return)
      end_line(self);
    return;
  }

  if (!self->is_past_margin && !extend_margin(self, character))
    end_margin(self, character);
  if (self->candidate.mark)
    extend_candidate(self, character);
}

/* One that starts a line is a block of its own, which no span reaches into or over. */
void
mien_markdown_skip_comment(MienMarkdown *self)
{
  if (!self->is_past_margin && read_margin(self, TRUE).may_start_block)
    end_paragraph(self);
}

MienSpace
mien_markdown_classify_space(const MienMarkdown *self)
{
  MienLeaf leaf = self->blocks.leaf;
  gboolean has_marks = FALSE;

  if (self->is_past_margin || leaf == MIEN_LEAF_FENCED_CODE)
    return is_code(leaf) ? MIEN_SPACE_CODE : MIEN_SPACE_PROSE;

  /* A line of code may have nothing but a margin's characters, such as a number. */
  for (guint i = 0; i < self->margin_length; i++)
    has_marks |= self->margin[i] != ' ';
  if (has_marks && is_code(read_margin(self, FALSE).blocks.leaf))
    return MIEN_SPACE_CODE;
  return is_code(leaf) ? MIEN_SPACE_AFTER_CODE : MIEN_SPACE_PROSE;
}

/* Takes the next character of a lookahead, or a line feed at its end. */
static void
read_ahead(MienMarkdown *self, const char *next)
{
  if (strncmp(next, MIEN_COMMENT_OPEN, strlen(MIEN_COMMENT_OPEN)) == 0)
    mien_markdown_skip_comment(self);
  mien_markdown_take(self, *next ? g_utf8_get_char(next) : '\n');
}

MienVerdict
mien_markdown_comment_is_code(const MienMarkdown *self, const MienLookahead *ahead)
{
  MienMarkdown later = *self;

  read_ahead(&later, MIEN_COMMENT_OPEN);
  if (is_code(later.blocks.leaf))
    return MIEN_VERDICT_YES;

  guint openers = later.opener_count;
  guint paragraph = later.paragraph;
  gboolean is_closed = FALSE;

  for (const char *next = ahead->text + 1; openers > 0; next = g_utf8_next_char(next)) {
    if (!*next && ahead->state == MIEN_LOOKAHEAD_GROWING)
      return MIEN_VERDICT_WAIT;
    read_ahead(&later, next);
    if (later.paragraph != paragraph)
      break;

    /* Backticks that turn out to be a fence close nothing. */
    is_closed |= later.opener_count < openers;
    if (is_closed && !later.candidate.mark)
      return MIEN_VERDICT_YES;
    if (!*next)
      break;
  }
  return MIEN_VERDICT_NO;
}

MienVerdict
mien_markdown_needs_indent(const MienMarkdown *self, const MienLookahead *ahead)
{
  MienMarkdown later = *self;
  const char *next = ahead->text;

  for (; !later.is_past_margin || later.candidate.mark; next = g_utf8_next_char(next)) {
    if (!*next && ahead->state == MIEN_LOOKAHEAD_GROWING)
      return MIEN_VERDICT_WAIT;
    read_ahead(&later, next);
    if (!*next || *next == '\n' || *next == '\r')
      break;
  }
  return is_code(later.blocks.leaf) || later.blocks.depth > 0 ? MIEN_VERDICT_YES : MIEN_VERDICT_NO;
}
