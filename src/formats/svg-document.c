/* What is round a drawing in an SVG file, still or moving.
 *
 * Only gradients, clips and masks have ids. One is a hash of what it names, after the picture's
 * prefix, so files inlined in one page can only share an id where they mean the same by it. */
#include "formats/svg.h"

#include "base/hash.h"

/* Coordinates are whole numbers, which are short, quick to write and free of the locale. The view
 * box is at least this many of them across, and has at least this many to a pixel. */
#define LEAST_UNITS 2000
#define LEAST_UNITS_A_PIXEL 10
#define ID_DIGITS 10
#define ROOM_ROUND_BODY 256

MienSvg
mien_svg_new(const MienPicture *picture)
{
  double side = fmax(mien_scene_width(picture->scene), mien_scene_height(picture->scene));

  return (MienSvg){ picture, ceil(fmax(LEAST_UNITS / side, LEAST_UNITS_A_PIXEL)), NULL, NULL };
}

void
mien_svg_clear(MienSvg *svg)
{
  if (!svg->definitions)
    return;
  g_string_free(svg->definitions, TRUE);
  g_hash_table_unref(svg->defined);
}

/* A call to GLib for each piece would take longer than all else. */
static char *
lengthen(GString *out, gsize count)
{
  gsize length = out->len;

  return g_string_set_size(out, length + count)->str + length;
}

void
mien_svg_open_attribute(GString *out, const char *name)
{
  gsize length = strlen(name);
  char *text = lengthen(out, length + strlen(" =\""));

  text[0] = ' ';
  memcpy(text + 1, name, length); /* NOLINT(bugprone-not-null-terminated-result) */
  text[length + 1] = '=';
  text[length + 2] = '"';
}

void
mien_svg_write_integer(GString *out, const char *name, double value)
{
  mien_svg_open_attribute(out, name);
  mien_append_integer(out, lround(value));
  g_string_append_c(out, '"');
}

void
mien_svg_write_color(GString *out, guint32 rgba)
{
  char *text = lengthen(out, strlen("#rrggbb"));

  *text++ = '#';
  for (int shift = 28; shift >= 8; shift -= 4)
    *text++ = "0123456789abcdef"[rgba >> shift & 0xf];
}

char *
mien_svg_make_name(const MienSvg *svg, guint64 hash)
{
  char digits[ID_DIGITS + 1] = { 0 };

  for (int i = 0; i < ID_DIGITS; i++, hash /= 36)
    digits[i] = "0123456789abcdefghijklmnopqrstuvwxyz"[hash % 36];
  return g_strconcat(svg->picture->id_prefix ? svg->picture->id_prefix : "", "m", digits, NULL);
}

void
mien_svg_write_reference(MienSvg *svg, GString *out, const char *element, const GString *rest)
{
  char *id = mien_svg_make_name(svg, mien_hash_bytes(rest->str, rest->len));

  if (!svg->definitions) {
    svg->definitions = g_string_new(NULL);
    svg->defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  }
  g_string_append_printf(out, "url(#%s)", id);
  if (g_hash_table_add(svg->defined, id))
    g_string_append_printf(svg->definitions, "<%s id=\"%s\"%s</%s>", element, id, rest->str,
                           element);
}

/* XML has no way to write a control character, U+FFFE or U+FFFF. */
static void
write_title(GString *out, const char *title)
{
  g_string_append(out, "<title>");
  for (const char *at = title; *at; at = g_utf8_next_char(at)) {
    gunichar character = (guint8)*at < 0x80 ? (gunichar)*at : g_utf8_get_char(at);

    if (character == '<' || character == '>' || character == '&')
      g_string_append_printf(out, "&#%u;", character);
    else if (character < ' ' || character == 0xfffe || character == 0xffff)
      g_string_append_c(out, ' ');
    else if (character < 0x80)
      g_string_append_c(out, *at);
    else
      g_string_append_len(out, at, g_utf8_next_char(at) - at);
  }
  g_string_append(out, "</title>");
}

/* The attribute hides the dark body from viewers without CSS, and the media query switches to it.
 * Inlined, that query would only tell the reader's preference, so the page's own color-scheme
 * overrides it: light-dark() reads that into a property, and style queries act on the property. */
static const char THEME_STYLE[] =
    "<style>svg:root:has(>.$){color-scheme:light dark}"
    "@media(prefers-color-scheme:dark){.$l{display:none}.$d{display:inline}}"
    "@property --${syntax:'&lt;color>';inherits:true;initial-value:red}"
    ".${--$:light-dark(#fff,#000)}"
    "@container style(--$:#fff){.$l{display:inline}.$d{display:none}}"
    "@container style(--$:#000){.$l{display:none}.$d{display:inline}}</style>";

/* A style sheet applies to all of a page, so its names are a hash of what they switch. */
static void
write_both_themes(const MienSvg *svg, GString *out, const GString *light, const GString *dark)
{
  g_autofree char *name = mien_svg_make_name(svg, mien_hash_bytes(light->str, light->len) * 31 +
                                                      mien_hash_bytes(dark->str, dark->len));
  g_autoptr(GString) style = g_string_new(THEME_STYLE);

  g_string_replace(style, "$", name, 0);
  g_string_append_printf(out, "%s<g class=\"%s\"><g class=\"%sl\">", style->str, name, name);
  g_string_append_len(out, light->str, (gssize)light->len);
  g_string_append_printf(out, "</g><g class=\"%sd\" display=\"none\">", name);
  g_string_append_len(out, dark->str, (gssize)dark->len);
  g_string_append(out, "</g></g>");
}

GBytes *
mien_svg_finish(const MienSvg *svg, const GString *light, const GString *dark)
{
  const MienPicture *picture = svg->picture;
  double width = mien_scene_width(picture->scene);
  double height = mien_scene_height(picture->scene);
  GString *out = g_string_sized_new(light->len + ROOM_ROUND_BODY);

  g_string_append(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"");
  mien_svg_write_integer(out, "width", fmax(width * picture->scale, 1));
  mien_svg_write_integer(out, "height", fmax(height * picture->scale, 1));
  g_string_append(out, " viewBox=\"0 0 ");
  mien_append_integer(out, lround(width * svg->units));
  g_string_append_c(out, ' ');
  mien_append_integer(out, lround(height * svg->units));
  g_string_append(out, "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">");
  if (picture->title)
    write_title(out, picture->title);

  /* Definitions draw nothing by themselves, so they need no <defs> round them. Browsers would not
   * find them in a hidden body. */
  if (svg->definitions)
    g_string_append_len(out, svg->definitions->str, (gssize)svg->definitions->len);
  if (dark && !g_string_equal(light, dark))
    write_both_themes(svg, out, light, dark);
  else
    g_string_append_len(out, light->str, (gssize)light->len);
  g_string_append(out, "</svg>\n");
  return g_string_free_to_bytes(out);
}
