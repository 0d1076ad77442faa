#include "base/name.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"

#define MOST_OFFERED 3
#define SHORT_NAME 3
#define LONGEST_SPELLED_LIST 13

static gboolean
is_separator(char c)
{
  return c == '-' || c == '_';
}

static const char *
skip_padding(const char *text)
{
  while (is_separator(*text) || g_ascii_isspace(*text))
    text++;
  return text;
}

char *
mien_name_fold(const char *name)
{
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
  char *folded = g_utf8_casefold(composed, -1);
  char *end = folded;

  for (const char *next = folded; *next; next++) {
    if (!is_separator(*next))
      *end++ = *next;
  }
  *end = '\0';
  return g_strstrip(folded);
}

static gboolean
equal_when_folded(const char *a, const char *b)
{
  g_autofree char *folded_a = mien_name_fold(a);
  g_autofree char *folded_b = mien_name_fold(b);

  return strcmp(folded_a, folded_b) == 0;
}

gboolean
mien_name_equal(const char *a, const char *b)
{
  const char *left = skip_padding(a);
  const char *right = skip_padding(b);

  /* ASCII, the usual case, is compared without allocating. */
  for (;; left++, right++) {
    while (is_separator(*left))
      left++;
    while (is_separator(*right))
      right++;
    if ((guint8)*left > 0x7f || (guint8)*right > 0x7f)
      return equal_when_folded(a, b);
    if (!*left || g_ascii_tolower(*left) != g_ascii_tolower(*right))
      return !*skip_padding(left) && !*skip_padding(right);
  }
}

int
mien_name_index(const char *const *names, const char *name)
{
  for (int i = 0; names[i]; i++) {
    if (mien_name_equal(names[i], name))
      return i;
  }
  return -1;
}

int
mien_name_find(const char *const *names, const char *name, const char *kind, GError **error)
{
  int index = mien_name_index(names, name);

  if (index < 0)
    mien_name_fail(names, name, kind, error);
  return index;
}

/* Edits between two texts, where swapping two neighbours is one edit. */
static gsize
edit_distance(const char *a, const char *b)
{
  gsize length_a = MIN(strlen(a), MIEN_MAX_NAME_BYTES);
  gsize length_b = MIN(strlen(b), MIEN_MAX_NAME_BYTES);
  guint8 cost[MIEN_MAX_NAME_BYTES + 1][MIEN_MAX_NAME_BYTES + 1];

  for (gsize i = 0; i <= length_a; i++) {
    for (gsize j = 0; j <= length_b; j++) {
      int best = (int)MAX(i, j);

      if (i > 0 && j > 0) {
        best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
        best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = (guint8)best;
    }
  }
  return cost[length_a][length_b];
}

static gsize
name_distance(const char *folded, const char *name)
{
  g_autofree char *candidate = mien_name_fold(name);
  gsize distance = edit_distance(folded, candidate);

  /* "think" is near to "thinking", however many letters it lacks. */
  if (strlen(folded) >= 3 && strstr(candidate, folded))
    return MIN(distance, 1);
  return distance;
}

/* Fills `nearest` with the names at the least distance from `folded`, and returns that. */
static gsize
find_nearest(const char *const *names, const char *folded, GPtrArray *nearest)
{
  gsize least = G_MAXSIZE;

  for (; *names; names++) {
    gsize distance = name_distance(folded, *names);

    if (distance < least) {
      least = distance;
      g_ptr_array_set_size(nearest, 0);
    }
    if (distance == least && nearest->len < MOST_OFFERED)
      g_ptr_array_add(nearest, (gpointer)*names);
  }
  return least;
}

static void
append_choices(GString *message, const char *const *names, guint count)
{
  for (guint i = 0; i < count; i++) {
    if (i > 0)
      g_string_append(message, i + 1 < count ? ", " : " or ");
    g_string_append_printf(message, "'%s'", names[i]);
  }
}

gboolean
mien_name_is_near(const char *const *names, const char *name)
{
  g_autofree char *folded = mien_name_fold(name);

  for (; *names; names++) {
    g_autofree char *candidate = mien_name_fold(*names);

    /* One letter is too much of a short word: "uid" is no slip for "id". */
    if (edit_distance(folded, candidate) <= (strlen(candidate) > SHORT_NAME ? 1 : 0))
      return TRUE;
  }
  return FALSE;
}

void
mien_name_fail(const char *const *names, const char *name, const char *kind, GError **error)
{
  g_autofree char *quoted = mien_quote(name);
  g_autofree char *folded = mien_name_fold(name);
  g_autoptr(GPtrArray) nearest = g_ptr_array_new();
  g_autoptr(GString) advice = g_string_new(NULL);
  guint count = g_strv_length((char **)names);
  gsize slips = 1 + MIN(strlen(folded), MIEN_MAX_NAME_BYTES) / 4;
  gboolean is_near = find_nearest(names, folded, nearest) <= slips;

  if (count == 0) {
    g_string_append(advice, "there are none");
  } else if (is_near || count > LONGEST_SPELLED_LIST) {
    g_string_append(advice, "did you mean ");
    append_choices(advice, (const char *const *)nearest->pdata, nearest->len);
    g_string_append_c(advice, '?');
  } else {
    g_string_append(advice, "use ");
    append_choices(advice, names, count);
  }
  mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "unknown %s %s; %s", kind, quoted, advice->str);
}

static gboolean
is_well_formed(const char *name)
{
  if (!g_utf8_validate(name, -1, NULL) || !g_unichar_isalnum(g_utf8_get_char(name)))
    return FALSE;
  for (const char *next = name; *next; next = g_utf8_next_char(next)) {
    gunichar character = g_utf8_get_char(next);
    gboolean is_inner_space = character == ' ' && next[1];

    if (!g_unichar_isalnum(character) && !g_unichar_ismark(character) && !is_separator(*next) &&
        !is_inner_space)
      return FALSE;
  }
  return TRUE;
}

gboolean
mien_name_check(const char *name, GError **error)
{
  g_autofree char *quoted = mien_quote(name);

  if (strlen(name) > MIEN_MAX_NAME_BYTES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "the name %s is over the limit of %d bytes", quoted,
                     MIEN_MAX_NAME_BYTES);
  if (!is_well_formed(name))
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "%s is not a name: use letters and digits, with '-', '_' or spaces between",
                     quoted);
  return TRUE;
}

int
mien_name_compare_bytes(const void *a, const void *b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}
