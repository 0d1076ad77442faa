#include "cli/diff-pair.h"

#include <string.h>

#include "raster/area.h"

/* Once the page has this many bytes or rows of pictures, the other failures are only listed. */
#define MOST_PICTURE_BYTES ((gsize)8 << 20)
#define MOST_PICTURE_ROWS 200
/* A larger image is shrunk to fit this side, and a smaller one is shown enlarged up to the other.
 */
#define LARGEST_SIDE 640
#define SHOWN_SIDE 256

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n<style>\n"
    ":root{color-scheme:light dark;--page:#fff;--ink:#1c1c21;--dim:#62626c;--line:#e2e2e7;"
    "--check:#f1f1f4;--differs:#c4163f;--unreadable:#7b3fc4;--missing:#9a5b00;--extra:#1563c4;"
    "--matches:#187a44}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#19191d;--ink:#ececf1;--dim:#a0a0ab;"
    "--line:#35353d;--check:#232329;--differs:#ff7b96;--unreadable:#c5a0fa;--missing:#f0b452;"
    "--extra:#7db5ff;--matches:#62d394}}\n"
    "body{max-width:1120px;margin:0 auto;padding:40px 24px 64px;background:var(--page);"
    "color:var(--ink);font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere;"
    "--back:repeating-conic-gradient(var(--check) 0 25%,var(--page) 0 50%) 0 0/16px 16px}\n"
    "body:has(#white:checked){--back:#fff}body:has(#black:checked){--back:#000}\n"
    "h1{margin:0 0 4px;font-size:28px;letter-spacing:-.01em}h2{margin:0;font-size:15px}\n"
    "p{margin:2px 0;color:var(--dim)}code{color:var(--ink);font:inherit;font-weight:600}\n"
    ".differs{--tone:var(--differs)}.unreadable{--tone:var(--unreadable)}"
    ".missing{--tone:var(--missing)}.extra{--tone:var(--extra)}.matches{--tone:var(--matches)}\n"
    "b{color:var(--tone);font-size:13px;font-weight:600;white-space:nowrap}\n"
    ".bar{display:flex;gap:2px;margin:20px 0 8px}"
    ".bar i{min-width:6px;height:6px;border-radius:3px;background:var(--tone)}\n"
    ".counts{display:flex;flex-wrap:wrap;gap:0 20px}\n"
    "nav,article{display:grid;grid-template-columns:minmax(200px,1fr) repeat(3,minmax(0,256px));"
    "gap:12px;border-bottom:1px solid var(--line)}article{padding:20px 0}\n"
    "nav{position:sticky;top:0;z-index:1;align-items:center;margin-top:24px;padding:10px 0;"
    "background:var(--page);color:var(--dim);font-size:13px}\n"
    "label{margin-right:10px;white-space:nowrap}input{margin:0 4px 0 0;vertical-align:-2px}\n"
    "figure{position:relative;align-self:start;max-width:100%;margin:0}\n"
    "img{display:block;outline:1px solid var(--line);background:var(--back)}"
    "img[alt=Difference]{background:var(--page)}.enlarged{image-rendering:pixelated}\n"
    ".reduced{cursor:zoom-in;transform-origin:right top}div+.reduced{transform-origin:left top}"
    ".reduced:focus{z-index:2;transform:scale(2.5);outline:0;box-shadow:0 2px 12px #0006}\n"
    "figure i{position:absolute;margin:-7px;padding:5px;border:2px solid #f0245699;"
    "border-radius:8px}\n"
    ".none{display:grid;place-items:center;min-height:48px;margin:0;border:1px dashed var(--line);"
    "font-size:13px}\n"
    "details{padding:14px 0;border-bottom:1px solid var(--line)}"
    "summary{font-weight:600;cursor:pointer}\n"
    "ul{margin:10px 0 0;padding:0;list-style:none;font-size:14px}li{padding:2px 0}"
    "li b{display:inline-block;width:90px}li span{margin-left:8px;color:var(--dim)}\n"
    "@media(max-width:720px){nav,article{grid-template-columns:repeat(3,minmax(0,1fr))}"
    "nav>div,article>div{grid-column:1/-1}}\n</style>\n";

static const char COLUMNS[] =
    "<nav><div role=radiogroup aria-label=Background>"
    "<label><input type=radio name=back checked>Grid</label>"
    "<label><input type=radio name=back id=white>White</label>"
    "<label><input type=radio name=back id=black>Black</label></div>"
    "<span>Expected</span><span>Difference</span><span>Actual</span></nav>\n";

static const guint8 MARK[] = { 0xf0, 0x24, 0x56 };

static void append(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Escapes every argument. */
static void
append(GString *html, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(html, text);
}

static int
divide_up(int length, int step)
{
  return (length + step - 1) / step;
}

/* The mean of a square of pixels, or of the part of it that the image has. */
static void
average(const MienImage *image, int left, int top, int side, guint8 *out)
{
  int sums[MIEN_PIXEL_BYTES] = { 0 };
  int count = 0;

  for (int y = top; y < MIN(top + side, image->height); y++) {
    for (int x = left; x < MIN(left + side, image->width); x++) {
      const guint8 *pixel = mien_image_pixel(image, x, y);

      for (int channel = 0; channel < 3; channel++)
        sums[channel] += pixel[channel] * pixel[3];
      sums[3] += pixel[3];
      count++;
    }
  }
  for (int channel = 0; channel < 3; channel++)
    out[channel] = (guint8)(sums[channel] / MAX(sums[3], 1));
  out[3] = (guint8)(sums[3] / MAX(count, 1));
}

static guint
find_largest_difference(const MienDiff *diff, int left, int top, int side)
{
  guint largest = 0;

  for (int y = top; y < top + side; y++) {
    for (int x = left; x < left + side; x++) {
      guint difference = mien_diff_get_difference_at(diff, x, y);

      largest = MAX(largest, difference);
    }
  }
  return largest;
}

/* A slight change is paler than a strong one, and so is an area that one image lacks. */
static void
mark(guint8 *pixel, guint difference)
{
  memcpy(pixel, MARK, sizeof MARK);
  pixel[3] = difference < 32 || difference > 255 ? 120 : 255;
}

static void
fade(guint8 *pixel)
{
  memset(pixel, 64 + (pixel[0] + pixel[1] + pixel[2]) / 6, 3);
  pixel[3] /= 4;
}

/* The pictures of a row have one scale, so that they line up. */
typedef struct {
  int step;          /* the side of the square of pixels that becomes one */
  int width, height; /* enough for any of them, after that */
  int shown_width;   /* in CSS pixels */
} Layout;

static Layout
lay_out(const MienImage *expected, const MienImage *actual)
{
  int width = MAX(expected ? expected->width : 1, actual ? actual->width : 1);
  int height = MAX(expected ? expected->height : 1, actual ? actual->height : 1);
  int side = MAX(width, height);
  int step = divide_up(side, LARGEST_SIDE);
  /* An image that stands alone needs no close look. */
  int zoom = MAX((expected && actual ? SHOWN_SIDE : SHOWN_SIDE / 2) / side, 1);

  return (Layout){ step, divide_up(width, step), divide_up(height, step),
                   divide_up(width, step) * zoom };
}

static MienImage *
shrink(const MienImage *image, int width, int height, int step, guint8 **pixels, GError **error)
{
  MienImage *picture = mien_image_allocate(width, height, pixels, error);
  guint8 *out = *pixels;

  for (int y = 0; picture && y < height; y++) {
    for (int x = 0; x < width; x++, out += MIEN_PIXEL_BYTES)
      average(image, x * step, y * step, step, out);
  }
  return picture;
}

/* Fades the expected image, marks its changes, and returns their bounds. */
static MienArea
mark_changes(guint8 *pixel, const MienDiff *diff, Layout layout)
{
  MienArea changes = MIEN_AREA_EMPTY;

  for (int y = 0; y < layout.height; y++) {
    for (int x = 0; x < layout.width; x++, pixel += MIEN_PIXEL_BYTES) {
      guint largest = find_largest_difference(diff, x * layout.step, y * layout.step, layout.step);

      if (largest > diff->tolerance) {
        mark(pixel, largest);
        mien_area_add_pixel(&changes, x, y);
      } else {
        fade(pixel);
      }
    }
  }
  return changes;
}

/* A few pixels are easy to miss, so they get a ring. Whole numbers are the same in any locale. */
static void
append_ring(GString *html, MienArea changes, Layout layout)
{
  int width = mien_extent_length(changes.columns);
  int height = mien_extent_length(changes.rows);

  if (!mien_area_is_empty(changes) && 32 * width * height < layout.width * layout.height)
    append(html,
           "<i style='left:calc(%d00%%/%d);top:calc(%d00%%/%d);"
           "width:calc(%d00%%/%d);height:calc(%d00%%/%d)'></i>",
           changes.columns.first, layout.width, changes.rows.first, layout.height, width,
           layout.width, height, layout.height);
}

/* Shows an image, or with `diff` the changes on it. */
static gboolean
append_figure(GString *html, const char *label, const MienImage *image, const MienDiff *diff,
              Layout layout, GError **error)
{
  if (!image) {
    g_string_append(html, "<p class=none>No image</p>");
    return TRUE;
  }

  int width = diff ? layout.width : divide_up(image->width, layout.step);
  int height = diff ? layout.height : divide_up(image->height, layout.step);
  guint8 *pixels;
  g_autoptr(MienImage) picture = shrink(image, width, height, layout.step, &pixels, error);
  MienArea changes = picture && diff ? mark_changes(pixels, diff, layout) : MIEN_AREA_EMPTY;
  g_autoptr(GBytes) png = picture ? mien_image_encode(picture, error) : NULL;

  if (!png)
    return FALSE;

  g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
  append(html, "<figure style='width:%dpx'%s%s>", layout.shown_width,
         layout.shown_width > layout.width ? " class=enlarged" : "",
         layout.shown_width > SHOWN_SIDE ? " class=reduced tabindex=0" : "");
  append(html, "<img alt=%s style='width:calc(%d00%%/%d)' src='data:image/png;base64,%s'>", label,
         picture->width, layout.width, data);
  append_ring(html, changes, layout);
  g_string_append(html, "</figure>");
  return TRUE;
}

static const char *
explain(const CliPair *pair)
{
  if (pair->status == CLI_PAIR_MISSING)
    return "the golden has no actual image";
  if (pair->status == CLI_PAIR_EXTRA)
    return "there is no golden for it";
  return pair->message ? pair->message : "";
}

static gboolean
append_row(GString *html, const CliPair *pair, GError **error)
{
  const char *status = cli_pair_status_name(pair->status);
  const MienDiff *diff = pair->diff;
  const MienImage *expected = diff ? diff->expected : pair->expected.image;
  const MienImage *actual = diff ? diff->actual : pair->actual.image;
  Layout layout = lay_out(expected, actual);

  append(html, "<article><div><b class=%s>%s</b><h2>%s</h2><p>%s</p></div>", status, status,
         pair->name, explain(pair));
  if (!append_figure(html, "Expected", expected, NULL, layout, error))
    return FALSE;
  if (!diff)
    g_string_append(html, "<span></span>");
  if ((diff && !append_figure(html, "Difference", expected, diff, layout, error)) ||
      !append_figure(html, "Actual", actual, NULL, layout, error))
    return FALSE;
  g_string_append(html, "</article>\n");
  return TRUE;
}

static void
append_list(GString *html, const char *title, const GPtrArray *pairs, gboolean is_open)
{
  if (pairs->len == 0)
    return;

  append(html, "<details%s><summary>%s (%u)</summary><ul>\n", is_open ? " open" : "", title,
         pairs->len);
  for (guint i = 0; i < pairs->len; i++) {
    const CliPair *pair = pairs->pdata[i];
    const char *status = cli_pair_status_name(pair->status);

    append(html, "<li><b class=%s>%s</b> %s <span>%s</span>\n", status, status, pair->name,
           explain(pair));
  }
  g_string_append(html, "</ul></details>\n");
}

static char *
make_title(guint matches, guint total)
{
  if (total == 0)
    return g_strdup("No images to compare");
  if (total == 1)
    return g_strdup(matches == 1 ? "The images match" : "The images do not match");
  if (matches == total)
    return g_strdup_printf("All %u images match", total);
  return g_strdup_printf("%u of %u images failed", total - matches, total);
}

static void
append_counts(GString *html, const guint *counts)
{
  g_autoptr(GString) legend = g_string_new(NULL);

  g_string_append(html, "<div class=bar>");
  for (CliPairStatus status = 0; status <= CLI_PAIR_MATCHES; status++) {
    const char *name = cli_pair_status_name(status);

    if (counts[status] > 0) {
      append(html, "<i class=%s style='flex:%u'></i>", name, counts[status]);
      append(legend, "<b class=%s>%s: %u</b>", name, name, counts[status]);
    }
  }
  g_string_append_printf(html, "</div><div class=counts>%s</div>\n", legend->str);
}

static void
append_summary(GString *html, const GPtrArray *pairs, const char *expected, const char *actual)
{
  guint counts[CLI_PAIR_MATCHES + 1] = { 0 };

  for (guint i = 0; i < pairs->len; i++)
    counts[((const CliPair *)pairs->pdata[i])->status]++;

  g_autofree char *title = make_title(counts[CLI_PAIR_MATCHES], pairs->len);
  g_autofree char *expected_name = g_filename_display_name(expected);
  g_autofree char *actual_name = g_filename_display_name(actual);
  append(html, "<title>%s</title>\n<h1>%s</h1>\n<p><code>%s</code> against <code>%s</code></p>\n",
         title, title, actual_name, expected_name);
  if (pairs->len > 1)
    append_counts(html, counts);
}

static int
compare_worst_first(gconstpointer a, gconstpointer b)
{
  const CliPair *first = *(const CliPair *const *)a;
  const CliPair *second = *(const CliPair *const *)b;

  if (first->status != second->status)
    return (int)first->status - (int)second->status;
  return (first->pixels < second->pixels) - (first->pixels > second->pixels);
}

GBytes *
cli_diff_report(GPtrArray *pairs, const char *expected, const char *actual, GError **error)
{
  g_autoptr(GString) html = g_string_new(HEAD);
  g_autoptr(GPtrArray) sorted = g_ptr_array_new();
  g_autoptr(GPtrArray) unshown = g_ptr_array_new();
  g_autoptr(GPtrArray) matches = g_ptr_array_new();
  guint rows = 0;

  append_summary(html, pairs, expected, actual);
  g_ptr_array_extend(sorted, pairs, NULL, NULL);
  g_ptr_array_sort(sorted, compare_worst_first);
  for (guint i = 0; i < sorted->len; i++) {
    CliPair *pair = sorted->pdata[i];

    if (pair->status == CLI_PAIR_MATCHES && pairs->len > 1) {
      g_ptr_array_add(matches, pair);
    } else if (pair->by_bytes || rows == MOST_PICTURE_ROWS || html->len > MOST_PICTURE_BYTES) {
      g_ptr_array_add(unshown, pair);
    } else {
      gboolean was_loaded = pair->is_loaded;

      g_string_append(html, rows++ == 0 ? COLUMNS : "");
      cli_pair_load(pair);
      if (!append_row(html, pair, error))
        return NULL;
      if (!was_loaded)
        cli_pair_unload(pair);
    }
  }
  append_list(html, "Failures without pictures", unshown, TRUE);
  append_list(html, "Matches", matches, rows + unshown->len == 0);
  return g_string_free_to_bytes(g_steal_pointer(&html));
}
