#include "base/name.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"

#define MOST_OFFERED 3
#define MOST_SPELLED 24
#define MOST_EDITS 3
#define FAR G_MAXSIZE

/* The kinds of name that are too many to spell out, and that `mien list` prints. */
static const char *const LISTED_KINDS[] = { "shape", "state", "preset", "emote", NULL };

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

static char *
fold_unicode(const char *name)
{
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);

  return g_utf8_casefold(composed, -1);
}

char *
mien_name_fold(const char *name)
{
  char *folded = g_str_is_ascii(name) ? g_ascii_strdown(name, -1) : fold_unicode(name);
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

/* Nearly all names that differ do so in their first letter. */
static inline gboolean
start_differently(const char *a, const char *b)
{
  return g_ascii_isalpha(*a) && g_ascii_isalpha(*b) && ((*a ^ *b) & ~('a' ^ 'A')) != 0;
}

static gboolean
equal_in_full(const char *a, const char *b)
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
    if (!*left || (*left != *right && g_ascii_tolower(*left) != g_ascii_tolower(*right)))
      return !*skip_padding(left) && !*skip_padding(right);
  }
}

gboolean
mien_name_equal(const char *a, const char *b)
{
  return !start_differently(a, b) && equal_in_full(a, b);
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

/* Edits between two texts, where swapping two neighbours is one edit. Over `most`, it is FAR. */
static gsize
edit_distance(const char *a, const char *b, gsize most)
{
  gsize length_a = strlen(a);
  gsize length_b = strlen(b);
  guint8 cost[MIEN_MAX_NAME_BYTES + 1][MIEN_MAX_NAME_BYTES + 1];

  if (MAX(length_a, length_b) > MIN(MIN(length_a, length_b) + most, MIEN_MAX_NAME_BYTES))
    return FAR;
  for (gsize i = 0; i <= length_a; i++) {
    gsize least = FAR;

    for (gsize j = 0; j <= length_b; j++) {
      int best = (int)MAX(i, j);

      if (i > 0 && j > 0) {
        best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
        best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = (guint8)best;
      least = MIN(least, cost[i][j]);
    }
    if (least > most)
      return FAR;
  }
  return cost[length_a][length_b] <= most ? cost[length_a][length_b] : FAR;
}

/* Such as "thi" or "thnik" for "thinking", and "radius" for "baseradius". */
static gboolean
is_short_for(const char *typed, const char *name)
{
  gsize length = strlen(typed);
  gsize same = 0;

  if (length < 4)
    return length == 3 && g_str_has_prefix(name, typed);
  if (strstr(name, typed))
    return TRUE;
  while (typed[same] == name[same])
    same++;
  return name[same] && typed[same] == name[same + 1] && typed[same + 1] == name[same] &&
         g_str_has_prefix(name + same + 2, typed + same + 2);
}

/* About one letter in four may be wrong. A name that is cut short ranks after any such. */
static gsize
name_distance(const char *typed, const char *name)
{
  g_autofree char *folded = mien_name_fold(name);
  gsize distance = edit_distance(typed, folded, MIN((strlen(typed) + 1) / 4, MOST_EDITS));

  return distance == FAR && is_short_for(typed, folded) ? MOST_EDITS + 1 : distance;
}

static gboolean
is_among(const char *const *names, guint count, const char *name)
{
  while (count > 0 && !g_str_equal(names[count - 1], name))
    count--;
  return count > 0;
}

/* Fills `nearest` with the near names at the least distance, and returns their number. */
static guint
find_nearest(const char *const *names, const char *name, const char *nearest[MOST_OFFERED])
{
  g_autofree char *typed = strlen(name) <= MIEN_MAX_NAME_BYTES ? mien_name_fold(name) : NULL;
  gsize least = FAR;
  guint count = 0;

  for (guint i = 0; typed && names[i] && i < MIEN_MOST_NAMES_COMPARED; i++) {
    gsize distance = name_distance(typed, names[i]);

    if (distance < least) {
      least = distance;
      count = 0;
    }
    if (distance != FAR && distance == least && count < MOST_OFFERED &&
        !is_among(nearest, count, names[i]))
      nearest[count++] = names[i];
  }
  return count;
}

const char *
mien_name_nearest(const char *const *names, const char *name)
{
  const char *nearest[MOST_OFFERED];

  return find_nearest(names, name, nearest) > 0 ? nearest[0] : NULL;
}

static void
append_choices(GString *message, const char *const *names, guint count)
{
  for (guint i = 0; i < MIN(count, MOST_SPELLED); i++) {
    g_autofree char *quoted = mien_quote(names[i]);

    if (i > 0)
      g_string_append(message, i + 1 < count ? ", " : " or ");
    g_string_append(message, quoted);
  }
  if (count > MOST_SPELLED)
    g_string_append_printf(message, " or one of %u more", count - MOST_SPELLED);
}

char *
mien_name_hint(const char *const *names, const char *name)
{
  const char *nearest[MOST_OFFERED];
  guint count = find_nearest(names, name, nearest);

  if (count == 0)
    return g_strdup("");

  GString *hint = g_string_new("; did you mean ");
  append_choices(hint, nearest, count);
  return g_string_free(g_string_append_c(hint, '?'), FALSE);
}

char *
mien_name_choices(const char *const *names)
{
  GString *choices = g_string_new(*names ? "; use " : "; there are none");

  append_choices(choices, names, g_strv_length((char **)names));
  return g_string_free(choices, FALSE);
}

static char *
advise(const char *const *names, const char *name, const char *kind)
{
  g_autofree char *hint = mien_name_hint(names, name);

  if (*hint)
    return g_steal_pointer(&hint);
  if (g_strv_length((char **)names) > MOST_SPELLED && g_strv_contains(LISTED_KINDS, kind))
    return g_strdup_printf("; 'mien list %ss' lists them", kind);
  return mien_name_choices(names);
}

void
mien_name_fail(const char *const *names, const char *name, const char *kind, GError **error)
{
  if (!error)
    return;

  g_autofree char *quoted = mien_quote(name);
  g_autofree char *advice = advise(names, name, kind);
  mien_fail(error, MIEN_ERROR_UNKNOWN_NAME, "unknown %s %s%s", kind, quoted, advice);
}

static gboolean
is_name_character(gunichar character)
{
  return g_unichar_isalnum(character) || g_unichar_ismark(character) || character == '-' ||
         character == '_';
}

static gboolean
is_well_formed(const char *name)
{
  if (!g_utf8_validate(name, -1, NULL) || !g_unichar_isalnum(g_utf8_get_char(name)))
    return FALSE;
  for (const char *next = name; *next; next = g_utf8_next_char(next)) {
    gunichar character = g_utf8_get_char(next);
    gboolean is_inner_space = character == ' ' && next[1];

    if (!is_name_character(character) && !is_inner_space)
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

char *
mien_name_from_text(const char *text)
{
  GString *name = g_string_new(NULL);

  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);

    if (name->len + (gsize)g_unichar_to_utf8(character, NULL) > MIEN_MAX_NAME_BYTES)
      break;
    if (name->len == 0 ? g_unichar_isalnum(character)
                       : is_name_character(character) || character == ' ')
      g_string_append_unichar(name, character);
  }
  return g_strchomp(g_string_free(name, FALSE));
}

int
mien_name_compare_bytes(const void *a, const void *b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *
mien_name_from_path(const char *path)
{
  g_autofree char *stem = g_filename_display_basename(path);

  stem[strcspn(stem, ".")] = '\0';

  g_autofree char *name = mien_name_from_text(stem);
  return g_strdup(*name ? name : "shape");
}
