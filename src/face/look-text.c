/* A look as one line of text: key="Ada Lovelace" shape=cat color=#336699 */
#include <string.h>

#include "base/error.h"
#include "base/name.h"
#include "face/look.h"

#define SPACES " \t\r\n"
#define SEPARATORS SPACES ",;"
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"

static void
append_value(GString *text, const char *value)
{
  if (*value && !value[strspn(value, NAME_CHARACTERS "#.:/@+")]) {
    g_string_append(text, value);
    return;
  }

  /* GLib would escape every byte that is not ASCII. */
  char kept[128 + 1] = { 0 };
  for (int i = 0; i < 128; i++)
    kept[i] = (char)(128 + i);

  g_autofree char *escaped = g_strescape(value, kept);
  g_string_append_printf(text, "\"%s\"", escaped);
}

/* A roster or mien_look_inherit() can give a look what its own choices would not bring back. What a
 * cast dealt is listed too, since the text may be read without that cast. */
static void
list_choices(const MienLook *look, const char *values[MIEN_TRAIT_COUNT])
{
  g_autoptr(MienLook) loaded = mien_look_new(mien_look_get_catalog(look));

  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    gboolean is_from_cast = mien_look_given(look, trait) != mien_look_chosen(look, trait);

    values[trait] = is_from_cast ? mien_look_text(look, trait) : mien_look_own_text(look, trait);
    mien_look_set_text(loaded, trait, values[trait], NULL);
  }
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    const char *value = mien_look_text(look, trait);

    if (trait == MIEN_TRAIT_COLOR && mien_look_keeps_own_colors(look))
      continue;
    if (g_strcmp0(value, mien_look_text(loaded, trait)) != 0) {
      values[trait] = value;
      mien_look_set_text(loaded, trait, value, NULL);
    }
  }
}

/**
 * mien_look_to_string:
 * @self: a look
 *
 * Writes the look as one line for [ctor@Look.new_from_string], such as `key=ada shape=cat`.
 *
 * It holds the key, the preset and the traits that were set, but not what follows from those. The
 * default look is the empty text. What a cast, a roster or [method@Look.inherit] changed counts as
 * set.
 *
 * Returns: (transfer full): the text
 *
 * Since: 1.1
 */
char *
mien_look_to_string(const MienLook *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  GString *text = g_string_new(NULL);
  const char *values[MIEN_TRAIT_COUNT];

  list_choices(self, values);
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    if (!values[trait])
      continue;
    g_string_append_printf(text, "%s%s=", text->len > 0 ? " " : "", mien_traits[trait].option.name);
    append_value(text, values[trait]);
  }
  return g_string_free(text, FALSE);
}

static const char *
skip(const char *text, const char *characters)
{
  return text + strspn(text, characters);
}

/* What follows "NAME =", or NULL if the text does not start so. */
static const char *
after_name(const char *text)
{
  const char *end = skip(text, NAME_CHARACTERS);
  const char *sign = skip(end, SPACES);

  return end > text && *sign == '=' ? sign + 1 : NULL;
}

/* Brackets and commas belong to colors: "rgb(1 2 3)" and "red, blue" are one value each. */
static const char *
find_end_of_bare(const char *text)
{
  for (int depth = 0; *text; text++) {
    const char *next = skip(text, SEPARATORS);

    if (*text == ',' && *next && !after_name(next))
      text = next - 1;
    else if (next > text && depth <= 0)
      break;
    else
      depth += (*text == '(') - (*text == ')');
  }
  return text;
}

/* NULL if there is none. As in a shell, only double quotes have escapes. */
static const char *
find_closing_quote(const char *opening)
{
  for (const char *at = opening + 1; *at; at++) {
    if (*at == *opening)
      return at;
    if (*at == '\\' && *opening == '"' && at[1])
      at++;
  }
  return NULL;
}

static char *
read_quoted(const char **cursor, const char *name, GError **error)
{
  const char *opening = *cursor;
  const char *closing = find_closing_quote(opening);

  if (!closing) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the value of %s has no closing quote", name);
    return NULL;
  }
  *cursor = closing + 1;

  g_autofree char *inside = g_strndup(opening + 1, (gsize)(closing - opening - 1));
  return *opening == '"' ? g_strcompress(inside) : g_steal_pointer(&inside);
}

static char *
read_value(const char **cursor, const char *name, GError **error)
{
  const char *start = skip(*cursor, SPACES);
  gboolean is_next_pair = start > *cursor && after_name(start);

  *cursor = start;
  if (*start == '"' || *start == '\'')
    return read_quoted(cursor, name, error);
  *cursor = find_end_of_bare(start);
  if (*cursor > start && !is_next_pair)
    return g_strndup(start, (gsize)(*cursor - start));
  mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s has no value", name);
  return NULL;
}

static gboolean
fail_on_word(const char *text, GError **error)
{
  g_autofree char *word = g_strndup(text, strcspn(text, SEPARATORS));
  g_autofree char *quoted = mien_quote(word);

  return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "%s is not TRAIT=VALUE; write as in shape=cat key=\"two words\"", quoted);
}

static gboolean
read_pair(MienLook *look, const char **cursor, GError **error)
{
  const char *rest = after_name(*cursor);

  if (!rest)
    return fail_on_word(*cursor, error);

  g_autofree char *word = g_strndup(*cursor, strspn(*cursor, NAME_CHARACTERS));
  int trait = mien_name_find(mien_look_list_traits(), word, "trait", error);
  if (trait < 0)
    return FALSE;

  const char *name = mien_traits[trait].option.name;
  if (mien_look_own_text(look, (MienTrait)trait))
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s is given twice", name);
  *cursor = rest;

  g_autofree char *value = read_value(cursor, name, error);
  return value && mien_look_set_text(look, (MienTrait)trait, value, error);
}

/**
 * mien_look_new_from_string:
 * @text: pairs such as `shape=cat color=red`, with the names of [func@Look.list_traits]
 * @catalog: (nullable): where to find shapes and presets, or `NULL` for the built-in ones
 * @error: return location for an error
 *
 * Reads what [method@Look.to_string] wrote, or a person typed.
 *
 * Pairs come in any order, with spaces, commas or semicolons between them. Letter case matters
 * only in the key. A value may be in single quotes, or in double quotes with the escapes of C.
 *
 * Returns: (transfer full): the look, or `NULL` on error
 *
 * Since: 1.1
 */
MienLook *
mien_look_new_from_string(const char *text, MienCatalog *catalog, GError **error)
{
  g_return_val_if_fail(text != NULL, NULL);
  g_return_val_if_fail(catalog == NULL || MIEN_IS_CATALOG(catalog), NULL);

  g_autoptr(MienLook) look = mien_look_new(catalog);

  for (text = skip(text, SEPARATORS); *text; text = skip(text, SEPARATORS)) {
    if (!read_pair(look, &text, error))
      return NULL;
  }
  return g_steal_pointer(&look);
}

void
mien_look_read_text(MienLook *look, MienJson object)
{
  MienJson member = mien_json_get(object, MIEN_LOOK_TEXT_KEY);
  GError *error = NULL;
  g_autoptr(MienLook) saved =
      mien_look_new_from_string(mien_json_string(member, ""), mien_look_get_catalog(look), &error);

  if (!saved) {
    mien_json_take_error(member, error);
    return;
  }
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    if (mien_look_own_text(saved, trait))
      mien_look_set_text(look, trait, mien_look_own_text(saved, trait), NULL);
  }
}
