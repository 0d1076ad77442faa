/* How a file may be saved, what it may not reach, and the limits. */
#include <gio/gio.h>
#include <unistd.h>

#include "base/limit.h"
#include "import.h"

#define RED_SQUARE                                                                                 \
  "<rect xmlns='http://www.w3.org/2000/svg' id='r' width='9' height='9' fill='red'/>"

static GBytes *
pack(const char *text)
{
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(gzip));

  assert_ok(g_output_stream_write_all(stream, text, strlen(text), NULL, NULL, &error));
  assert_ok(g_output_stream_close(stream, NULL, &error));
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

static void
assert_clean(GBytes *given)
{
  g_autoptr(GBytes) bytes = given;
  g_auto(Import) clean = import_page(BODY);
  g_auto(Import) import = { 0 };

  assert_ok(import_bytes(&import, bytes, &error));
  cr_assert_str_eq(import.json, clean.json);
}

Test(input, a_file_reads_the_same_however_it_was_saved)
{
  gsize size;
  char *wide = g_convert(SVG_START BODY "</svg>", -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  assert_clean(g_bytes_new_take(wide, size));
  assert_clean(pack(SVG_START BODY "</svg>"));
  assert_clean(support_bytes("\xef\xbb\xbf" SVG_START "\r\n" BODY "</svg>"));
  assert_clean(support_bytes("<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xe9 -->" SVG_START
                             "<title>\xe9</title>" BODY "</svg>"));
  assert_clean(support_bytes("<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]>"
                             "<svg xmlns='&ns;' width='100' height='100'>" BODY "</svg>"));
  assert_clean(support_bytes("<svg>" BODY "</svg>"));
}

static void
assert_refused(const char *text, MienError code, const char *message)
{
  g_auto(Import) import = { 0 };

  assert_fails(import_text(&import, text, &error), (int)code, message);
}

Test(input, a_bad_file_gets_its_cause)
{
  assert_refused("", MIEN_ERROR_INVALID_DATA, "a.svg: the file is empty");
  assert_refused(SVG_START "\n<g>\n</svg>", MIEN_ERROR_INVALID_DATA, "a.svg: line 3: bad XML");
  assert_refused("\x89PNG\r\n", MIEN_ERROR_INVALID_DATA, "this is a PNG picture, not an SVG");
  assert_refused("<html><svg/></html>", MIEN_ERROR_INVALID_DATA, "this is an HTML page");
  assert_refused("\x1f\x8b\x08", MIEN_ERROR_INVALID_DATA, "cannot unpack");
  assert_refused(SVG_START "<circle cx='-50' r='9'/></svg>", MIEN_ERROR_INVALID_DATA,
                 "it draws nothing on its page");
}

/* Each file would turn something red, by a relative path, an absolute one or a URI. */
Test(input, no_other_file_is_read)
{
  static const char *const FILES[][2] = {
    { "part.xml", RED_SQUARE },
    { "other.svg", SVG_START RED_SQUARE "</svg>" },
    { "red.css", "path { fill: red !important }" },
    { "red.dtd", "<!ATTLIST path style CDATA 'fill:red'><!ENTITY more \"" RED_SQUARE "\">" },
  };
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *absolute = g_strconcat(folder, "/", NULL);
  g_autofree char *uri = g_strconcat("file://", absolute, NULL);

  cr_assert_eq(chdir(folder), 0);
  for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++)
    assert_ok(g_file_set_contents(FILES[i][0], FILES[i][1], -1, &error));

  for (const char *const *at = (const char *[]){ "", absolute, uri, NULL }; *at; at++) {
    g_autoptr(GString) text = g_string_new(
        "<?xml-stylesheet type='text/css' href='~red.css'?>"
        "<!DOCTYPE svg SYSTEM '~red.dtd' [<!ENTITY part SYSTEM '~part.xml'>"
        "<!ENTITY % rules SYSTEM '~red.dtd'>%rules;]>" SVG_START
        "<?xml-stylesheet type='text/css' href='~red.css'?>"
        "<style>@import url('~red.css');</style>" BODY "&part;&more;"
        "<image width='9' height='9' xlink:href='~other.svg'/><use href='~other.svg#r'/>"
        "<include xmlns='http://www.w3.org/2001/XInclude' href='~part.xml'/></svg>");
    g_auto(Import) clean = import_page(BODY);
    g_auto(Import) import = { 0 };

    g_string_replace(text, "~", *at, 0);
    assert_ok(import_text(&import, text->str, &error));
    cr_assert_str_eq(import.json, clean.json);
    assert_has(import.findings, "a link to another file is not followed: <style> on line 1, and 6");
  }
}

static void
assert_repeat_refused(const char *start, const char *piece, int count, const char *end,
                      const char *message)
{
  g_autoptr(GString) text = g_string_new(SVG_START);

  g_string_append(text, start);
  for (int i = 0; i < count; i++)
    g_string_append(text, piece);
  for (int i = 0; i < count; i++)
    g_string_append(text, end);
  g_string_append(text, "</svg>");
  assert_refused(text->str, MIEN_ERROR_LIMIT, message);
}

Test(input, a_file_past_a_limit_is_refused)
{
  g_autofree char *spaces = g_strnfill(MIEN_MAX_SVG_BYTES + 1, ' ');
  g_autoptr(GBytes) packed = pack(spaces);
  g_auto(Import) import = { 0 };

  assert_refused(spaces, MIEN_ERROR_LIMIT, "over the limit of 16777216 bytes");
  assert_fails(import_bytes(&import, packed, &error), MIEN_ERROR_LIMIT, "once it is unpacked");
  assert_repeat_refused("", "<g>", MIEN_MAX_SVG_DEPTH, "</g>", "128 levels");
  assert_repeat_refused("", "<g opacity='.9'>" BODY, MIEN_MAX_GROUP_DEPTH + 2, "</g>",
                        "levels of groups");
  assert_repeat_refused("", "<path d='M0 0H1V1z'/>", MIEN_MAX_SHAPE_PARTS + 1, "", "8193 parts");
  assert_repeat_refused("<style>.m{mask:url(#m)}</style><mask id='m'/>", "<g class='m'/>",
                        MIEN_MAX_SVG_PICTURES + 1, "", "256 uses of masks");
  /* The header of a PNG of 30000 by 30000. */
  assert_repeat_refused("<image href='data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAdTAAAHUw'/>",
                        "", 0, "", "pixels of bitmaps");
}

Test(input, copies_of_copies_are_refused)
{
  g_autoptr(GString) uses = g_string_new(SVG_START "<defs><g id='0'>" BODY "</g>");
  g_autoptr(GString) entities = g_string_new("<!DOCTYPE svg [<!ENTITY e0 'text'>");

  for (int i = 0; i < 40; i++)
    g_string_append_printf(uses, "<g id='%d'><use href='#%d'/><use href='#%d'/></g>", i + 1, i, i);
  for (int i = 0; i < 30; i++)
    g_string_append_printf(entities, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
  g_string_append(uses, "</defs><use href='#40'/></svg>");
  g_string_append(entities, "]>" SVG_START "<title>&e30;</title></svg>");
  assert_refused(uses->str, MIEN_ERROR_LIMIT, "32768 elements, with each copy");
  assert_refused(entities->str, MIEN_ERROR_LIMIT, "its entities expand");
}

Test(input, a_loop_of_copies_ends)
{
  g_auto(Import) import = import_page("<g id='a'>" BODY "<use href='#a'/></g>");

  assert_has(import.json, "#3399cc");
}
