#include "cli/table.h"

#include <csv.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "cli/warnings.h"

#define ZERO_WIDTH_SPACE 0x200b
#define BYTE_ORDER_MARK 0xfeff
#define CHUNK_BYTES 4096
/* The header is among this many rows at the top. */
#define LEADING_ROWS 50
#define MOST_LISTED_COLUMNS 30

/* What the name of a table's only column ends in. */
#define LABEL "(key|\\bid|_id|name|agent|user|login|mail|handle|member)s?$"
/* What a spreadsheet puts in place of a key: the title of a sum, an error, or a long number. */
#define TOTAL "^((grand )?total( result)?|(gesamt)?(summe|ergebnis)|合計|総計|合计|总计):?$"
#define LOST_VALUE "^(#(N/A|[A-Z/0]+[!?])|\\d[.,]\\d+E\\+\\d\\d)$"

/* Of two that read the header alike, the earlier is taken: a tab is the least likely in a cell. */
static const char SEPARATORS[] = "\t,;";

typedef struct {
  guint number;
  GPtrArray *cells;
  guint filled; /* how many of them are not empty */
} Row;

typedef struct Parser Parser;
struct Parser {
  char separator;
  /* Gets each row that is not empty, and returns whether to go on. */
  gboolean (*take_row)(Parser *parser);
  gpointer data;

  Row row;
  gboolean is_strict, is_done;
  GError *error;
};

/* Where the table is in the text. */
typedef struct {
  char separator;
  Row header; /* with no cells if there is none; its number is the last before the data */
} Layout;

static gboolean
is_blank(const char *character)
{
  gunichar point = g_utf8_get_char(character);

  return g_unichar_isspace(point) || point == ZERO_WIDTH_SPACE || point == BYTE_ORDER_MARK;
}

char *
cli_strip(char *text)
{
  char *end = text + strlen(text);

  while (*text && is_blank(text))
    text = g_utf8_next_char(text);
  while (end > text && is_blank(g_utf8_prev_char(end)))
    end = g_utf8_prev_char(end);
  *end = '\0';
  return text;
}

static void
on_cell(void *bytes, size_t length, void *data)
{
  Parser *parser = data;
  g_autofree char *cell = g_strndup(length > 0 ? bytes : "", length);

  if (parser->is_done)
    return;
  /* Beside a stray quote, a cell that runs over lines has most likely swallowed rows. */
  if (!parser->is_strict && strchr(cell, '\n'))
    mien_fail(&parser->error, MIEN_ERROR_INVALID_DATA, "a quote is not closed");
  else if (parser->row.cells->len == MIEN_MAX_TABLE_COLUMNS)
    mien_fail(&parser->error, MIEN_ERROR_LIMIT, "over the limit of %d columns",
              MIEN_MAX_TABLE_COLUMNS);
  parser->is_done = parser->error != NULL;

  const char *text = cli_strip(cell);
  parser->row.filled += *text != '\0';
  g_ptr_array_add(parser->row.cells, g_strdup(text));
}

/* Excel's hint at the separator, or the Markdown fence of a table that was pasted. */
static gboolean
is_markup(const Row *row)
{
  const char *first = row->filled == 1 ? row->cells->pdata[0] : "";

  return (row->number == 1 && g_str_has_prefix(first, "sep=")) || g_str_has_prefix(first, "```");
}

static void
on_row(int end, void *data)
{
  Parser *parser = data;
  gboolean counts = parser->row.filled > 0 && !is_markup(&parser->row);

  parser->is_done = parser->is_done || (counts && !parser->take_row(parser));
  if (parser->is_done)
    return;
  g_ptr_array_unref(parser->row.cells);
  parser->row = (Row){ parser->row.number + 1, g_ptr_array_new_with_free_func(g_free), 0 };
}

/* Returns FALSE if strict parsing met a stray quote. */
static gboolean
parse(Parser *parser, const char *text)
{
  struct csv_parser csv;
  gboolean is_sound = TRUE;

  csv_init(&csv, CSV_REPALL_NL | (parser->is_strict ? CSV_STRICT | CSV_STRICT_FINI : 0));
  csv_set_delim(&csv, (unsigned char)parser->separator);
  csv_set_blk_size(&csv, CHUNK_BYTES);
  parser->row = (Row){ 1, g_ptr_array_new_with_free_func(g_free), 0 };
  for (gsize length; is_sound && !parser->is_done && *text; text += length) {
    length = strnlen(text, CHUNK_BYTES);
    is_sound = csv_parse(&csv, text, length, on_cell, on_row, parser) == length;
  }
  is_sound = is_sound && csv_fini(&csv, on_cell, on_row, parser) == 0;
  csv_free(&csv);
  g_ptr_array_unref(parser->row.cells);
  return is_sound || parser->is_done;
}

static gboolean
pass_row(Parser *parser)
{
  return parser->row.number < GPOINTER_TO_UINT(parser->data);
}

/* Some programs write tabs and never quote, so their cells may have bare quotes in them. */
static gboolean
has_strict_quotes(const char *text, char separator, guint rows)
{
  Parser parser = { separator, pass_row, GUINT_TO_POINTER(rows), .is_strict = TRUE };
  gboolean is_strict = parse(&parser, text);

  g_clear_error(&parser.error);
  return is_strict;
}

static void
row_clear(gpointer row)
{
  g_clear_pointer(&((Row *)row)->cells, g_ptr_array_unref);
}

static gboolean
keep_row(Parser *parser)
{
  g_ptr_array_ref(parser->row.cells);
  g_array_append_val(parser->data, parser->row);
  return ((GArray *)parser->data)->len < LEADING_ROWS;
}

static GArray *
read_leading_rows(const char *text, char separator, GError **error)
{
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
  Parser parser = { separator, keep_row, rows,
                    .is_strict = has_strict_quotes(text, separator, 2 * LEADING_ROWS) };

  g_array_set_clear_func(rows, row_clear);
  parse(&parser, text);
  if (parser.error)
    g_propagate_prefixed_error(error, parser.error, "%u: ", parser.row.number);
  return rows;
}

/* "Agent ID" is also "agent_id". */
static gboolean
is_same_name(const char *a, const char *b)
{
  g_autofree char *left = g_strdelimit(g_strdup(a), " ", '_');
  g_autofree char *right = g_strdelimit(g_strdup(b), " ", '_');

  return mien_name_equal(left, right);
}

static int
find_cell(const Row *row, const char *name, guint start)
{
  for (guint i = start; i < row->cells->len; i++) {
    if (is_same_name(row->cells->pdata[i], name))
      return (int)i;
  }
  return -1;
}

static const char *
only_text(const Row *row)
{
  char **cell = (char **)row->cells->pdata;

  while (!**cell)
    cell++;
  return *cell;
}

static gboolean
is_label(const char *text)
{
  return g_regex_match_simple(LABEL, text, G_REGEX_CASELESS, 0);
}

/* What lies right above a header is narrower, or else one line of title. Otherwise the row is data
 * that has the same word. */
static gboolean
can_be_header(const GArray *rows, guint index)
{
  const Row *row = &g_array_index(rows, Row, index);

  for (const Row *above = row; index-- > 0 && above[-1].number + 1 == above->number; above--) {
    if (above[-1].filled >= MAX(row->filled, 2) || (row->filled == 1 && above < row))
      return FALSE;
  }
  return TRUE;
}

static void
keep_if_wider(Layout *layout, char separator, const Row *row)
{
  const Row *old = &layout->header;

  if (old->cells &&
      (row->filled != old->filled ? row->filled < old->filled : row->cells->len <= old->cells->len))
    return;
  row_clear(&layout->header);
  *layout = (Layout){ separator, *row };
  g_ptr_array_ref(row->cells);
}

/* `readings` has the leading rows as each separator cuts them. */
static gboolean
find_header_with(GArray *const *readings, const char *name, Layout *layout)
{
  for (gsize i = 0; SEPARATORS[i]; i++) {
    for (guint j = 0; j < readings[i]->len; j++) {
      const Row *row = &g_array_index(readings[i], Row, j);

      if (find_cell(row, name, 0) >= 0 && can_be_header(readings[i], j))
        keep_if_wider(layout, SEPARATORS[i], row);
    }
  }
  return layout->header.cells != NULL;
}

/* The header of a table with several columns, whatever their names. */
static gboolean
find_widest_row(GArray *const *readings, Layout *layout)
{
  for (gsize i = 0; SEPARATORS[i]; i++) {
    guint count = readings[i]->len;
    guint cut = 0;

    for (guint j = 0; j < count; j++)
      cut += g_array_index(readings[i], Row, j).cells->len > 1;
    for (guint j = 0; 2 * cut >= count && cut >= MIN(count, 2) && j < count; j++)
      keep_if_wider(layout, SEPARATORS[i], &g_array_index(readings[i], Row, j));
  }
  return layout->header.cells != NULL;
}

/* As "agent-9" and "agent-10" are, two ids of one length, or two addresses. */
static gboolean
are_alike(const char *a, const char *b)
{
  gsize letters = strcspn(a, "0123456789");
  gboolean have_digits = a[letters] && strpbrk(b, "0123456789");

  return (strchr(a, '@') && strchr(b, '@')) ||
         (have_digits && (strlen(a) == strlen(b) || strncmp(a, b, letters) == 0));
}

/* With one column, nothing but its words tells a header from a title or a key. */
static void
find_only_header(const CliTable *table, const GArray *rows, Layout *layout)
{
  const Row *row = &g_array_index(rows, Row, 0);
  const Row *last = row + rows->len - 1;

  while (row < last && only_text(row)[0] == '#')
    row++;
  if (row < last && ((row[1].number > row->number + 1 && !is_label(only_text(row))) ||
                     g_regex_match_simple("^e?-?" LABEL, only_text(row + 1), G_REGEX_CASELESS, 0)))
    row++;

  g_autofree char *quoted = mien_quote(only_text(row));
  gboolean is_sure = is_label(only_text(row));

  row_clear(&layout->header);
  keep_if_wider(layout, layout->separator, row);
  if (!is_sure && are_alike(only_text(row), only_text(MIN(row + 1, last))))
    layout->header.number--;
  else if (!is_sure)
    cli_warn(
        "%s:%u: %s is taken as the column's name; if it is a key, put a row with 'key' above it",
        table->source, row->number, quoted);
}

/* Gives the name of the key's column, or NULL if it cannot be told. */
static const char *
find_layout(const CliTable *table, GArray *const *readings, Layout *layout)
{
  if (table->key_column) {
    if (!find_header_with(readings, table->key_column, layout) &&
        !find_widest_row(readings, layout))
      keep_if_wider(layout, SEPARATORS[0], &g_array_index(readings[0], Row, 0));
    return table->key_column;
  }
  if (find_header_with(readings, "key", layout))
    return "key";
  if (find_header_with(readings, "id", layout))
    return "id";
  if (!find_header_with(readings, "name", layout) && !find_widest_row(readings, layout))
    layout->separator = SEPARATORS[0];
  else if (layout->header.filled > 1)
    return NULL;
  if (!layout->header.cells || find_cell(&layout->header, "name", 0) < 0)
    find_only_header(table, readings[strchr(SEPARATORS, layout->separator) - SEPARATORS], layout);
  return only_text(&layout->header);
}

static int
find_column(const CliTable *table, const Row *header, const char *name, GError **error)
{
  g_autoptr(GString) columns = g_string_new(NULL);
  g_autofree char *quoted = mien_quote(name ? name : "");
  int index = name ? find_cell(header, name, 0) : -1;

  if (index >= 0 && find_cell(header, name, (guint)index + 1) < 0)
    return index;

  for (guint i = 0, listed = 0; i < header->cells->len && listed < MOST_LISTED_COLUMNS; i++) {
    g_autofree char *column = mien_quote(header->cells->pdata[i]);

    if (*(char *)header->cells->pdata[i])
      g_string_append_printf(columns, "%s%s", listed++ > 0 ? ", " : "", column);
  }
  if (header->filled > MOST_LISTED_COLUMNS)
    g_string_append(columns, " and more");
  if (index >= 0)
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s:%u: two columns are named %s", table->source,
              header->number, quoted);
  else if (name)
    mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "%s: no column is named %s; the columns are %s",
              table->source, quoted, columns->str);
  else
    mien_fail(error, MIEN_ERROR_INVALID_DATA,
              "%s: no column is named 'key' or 'id'; give --column one of %s", table->source,
              columns->str);
  return -1;
}

typedef struct {
  const CliTable *table;
  const Row *header;
  GArray *columns; /* the indices of those that were asked for */
  guint last_number;
  GRegex *total, *lost_value;
  guint totals; /* the number of a row that looks like one of totals, and may be the last */
} Body;

static gboolean
check_key(Body *body, const Row *row, const char *key, GError **error)
{
  const char *title = body->header->cells->pdata[g_array_index(body->columns, guint, 0)];
  gboolean follows_gap = row->number > body->last_number + 1;

  body->last_number = row->number;
  if (!follows_gap || body->totals == 0)
    body->totals = row->filled > 1 && g_regex_match(body->total, key, 0, NULL) ? row->number : 0;
  if (row->filled > 1 &&
      (g_ascii_strcasecmp(key, title) == 0 || (follows_gap && is_same_name(key, "id"))))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                     "this looks like a second header; keep one table in the file");
  return !g_regex_match(body->lost_value, key, 0, NULL) ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA,
                   "'%s' is what a spreadsheet shows for a lost value; save the column as text",
                   key);
}

static gboolean
take_data_row(Parser *parser)
{
  Body *body = parser->data;
  const Row *row = &parser->row;

  if (row->number <= body->header->number)
    return TRUE;
  for (guint i = body->header->cells->len; i < row->cells->len; i++) {
    if (*(char *)row->cells->pdata[i])
      return mien_fail(&parser->error, MIEN_ERROR_INVALID_DATA,
                       "this row has more cells than the header; put a cell with '%s' in quotes",
                       parser->separator == '\t' ? "\\t" : (char[]){ parser->separator, '\0' });
  }

  g_autofree char **cells = g_new(char *, body->columns->len);
  for (guint i = 0; i < body->columns->len; i++) {
    guint column = g_array_index(body->columns, guint, i);

    cells[i] = column < row->cells->len ? row->cells->pdata[column] : (char *)"";
  }
  return check_key(body, row, cells[0], &parser->error) &&
         body->table->take_row(row->number, cells, body->table->data, &parser->error);
}

static gboolean
read_body(const CliTable *table, const char *text, const Layout *layout, const char *key_column,
          GError **error)
{
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GRegex) total = g_regex_new(TOTAL, G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GRegex) lost_value = g_regex_new(LOST_VALUE, 0, 0, NULL);
  Body body = { table, &layout->header, columns, layout->header.number, total, lost_value, 0 };

  for (guint i = 0; i == 0 || table->other_columns[i - 1]; i++) {
    int index =
        find_column(table, body.header, i == 0 ? key_column : table->other_columns[i - 1], error);

    if (index < 0)
      return FALSE;
    g_array_append_val(columns, index);
  }

  Parser parser = { layout->separator, take_data_row, &body,
                    .is_strict = has_strict_quotes(text, layout->separator, G_MAXUINT) };
  parse(&parser, text);
  if (parser.error) {
    g_propagate_prefixed_error(error, parser.error, "%s:%u: ", table->source, parser.row.number);
    return FALSE;
  }
  return body.totals == 0 ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA,
                   "%s:%u: this looks like a row of totals; delete it, or move it up if it is a "
                   "key",
                   table->source, body.totals);
}

gboolean
cli_table_read(const CliTable *table, const char *text, GError **error)
{
  g_autoptr(GPtrArray) readings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autoptr(GError) failure = NULL;
  Layout layout = { 0 };

  for (const char *separator = SEPARATORS; *separator; separator++) {
    g_autoptr(GError) problem = NULL;
    GArray *rows = read_leading_rows(text, *separator, &problem);

    g_ptr_array_add(readings, rows);
    if (rows->len == 0 && !problem)
      return TRUE;
    if (rows->len == 0 && !failure)
      failure = g_steal_pointer(&problem);
  }
  /* A quoted cell looks unclosed to the wrong separator, so this counts only if none fits. */
  if (failure && !find_widest_row((GArray **)readings->pdata, &layout))
    return mien_fail(error, (MienError)failure->code, "%s:%s", table->source, failure->message);
  row_clear(&layout.header);

  const char *key_column = find_layout(table, (GArray **)readings->pdata, &layout);
  gboolean is_read = read_body(table, text, &layout, key_column, error);
  row_clear(&layout.header);
  return is_read;
}
