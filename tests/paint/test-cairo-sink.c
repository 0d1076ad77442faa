#include "formats/cairo-sink.h"
#include "sketch.h"

static gboolean
is_near(guint32 a, guint32 b)
{
  g_autoptr(MienImage) one = sketch_row(a);
  g_autoptr(MienImage) other = sketch_row(b);

  return support_images_match(one, other, 1);
}

Test(cairo_sink, every_sketch_has_its_colors)
{
  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);
    g_autoptr(MienImage) image = sketch_render(scene, 1);

    for (gsize i = 0; i < G_N_ELEMENTS(sketch->probes); i++) {
      guint32 color = sketch_color_at(image, sketch->probes[i].x, sketch->probes[i].y);

      cr_expect(is_near(color, sketch->probes[i].rgba), "%s: probe %zu is %08x", sketch->name, i,
                color);
    }
  }
}

static cairo_t *
new_context(int side, double device_scale)
{
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);

  cairo_surface_set_device_scale(surface, device_scale, device_scale);
  return cairo_create(surface);
}

static cairo_status_t
append_bytes(void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static MienImage *
image_of(cairo_t *cr)
{
  GByteArray *array = g_byte_array_new();

  cr_assert_eq(cairo_status(cr), CAIRO_STATUS_SUCCESS);
  cairo_surface_write_to_png_stream(cairo_get_target(cr), append_bytes, array);

  g_autoptr(GBytes) png = g_byte_array_free_to_bytes(array);
  return mien_image_new_from_bytes(png, NULL);
}

Test(cairo_sink, a_hole_shows_what_the_caller_drew_and_no_clip_is_escaped)
{
  g_autoptr(MienScene) scene = sketch_scene(sketches[0].write);
  g_autoptr(cairo_t) cr = new_context(60, 1);

  cairo_set_source_rgb(cr, 0, 1, 0);
  cairo_paint(cr);
  cairo_rectangle(cr, 0, 0, 60, 50);
  cairo_clip(cr);
  mien_cairo_draw_scene(cr, scene, 10, 20);

  g_autoptr(MienImage) image = image_of(cr);
  cr_expect_eq(sketch_color_at(image, 34, 40), 0x00ff00ff);
  cr_expect_eq(sketch_color_at(image, 44, 40), 0xff0000ff);
  cr_expect_eq(sketch_color_at(image, 44, 54), 0x00ff00ff);
}

static void
disturb(cairo_t *cr)
{
  cairo_set_operator(cr, CAIRO_OPERATOR_XOR);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_line_width(cr, 7);
  cairo_set_dash(cr, (double[]){ 1, 9 }, 2, 0);
  cairo_set_tolerance(cr, 5);
  cairo_move_to(cr, 1, 2);
  cairo_curve_to(cr, 30, 4, 5, 60, 37, 8);
  cairo_close_path(cr);
  cairo_move_to(cr, 9, 10);
}

static char *
describe(cairo_t *cr)
{
  GString *text = g_string_new(cairo_status_to_string(cairo_status(cr)));
  cairo_path_t *path = cairo_copy_path(cr);
  cairo_matrix_t matrix;
  MienBox clip;

  cairo_get_matrix(cr, &matrix);
  cairo_clip_extents(cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
  g_string_append_printf(text, " %p %p %d %d %d %d %d %g %g %g %g %g %g",
                         (void *)cairo_get_source(cr), (void *)cairo_get_group_target(cr),
                         cairo_get_operator(cr), cairo_get_fill_rule(cr), cairo_get_line_cap(cr),
                         cairo_get_line_join(cr), cairo_get_dash_count(cr),
                         cairo_get_line_width(cr), cairo_get_tolerance(cr), matrix.xx, matrix.x0,
                         clip.left, clip.bottom);
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    g_string_append_printf(text, " %d:", path->data[i].header.type);
    for (int j = i + 1; j < i + path->data[i].header.length; j++)
      g_string_append_printf(text, " %g,%g", path->data[j].point.x, path->data[j].point.y);
  }
  cairo_path_destroy(path);
  return g_string_free(text, FALSE);
}

Test(cairo_sink, the_callers_state_and_path_are_untouched)
{
  g_autoptr(cairo_t) cr = new_context(SKETCH_SIDE, 2);

  cairo_rotate(cr, 0.3);
  disturb(cr);

  g_autofree char *before = describe(cr);
  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);

    mien_cairo_draw_scene(cr, scene, 3, 4);

    g_autofree char *after = describe(cr);
    cr_expect_str_eq(after, before);
  }
}

Test(cairo_sink, the_callers_state_and_path_do_not_show)
{
  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);
    g_autoptr(cairo_t) cr = new_context(SKETCH_SIDE, 1);

    disturb(cr);
    mien_cairo_draw_scene(cr, scene, 0, 0);

    g_autoptr(MienImage) expected = sketch_render(scene, 1);
    g_autoptr(MienImage) actual = image_of(cr);
    cr_expect(support_images_match(expected, actual, 0), "%s", sketch->name);
  }
}

static void
expect_transform_is_honoured(const Sketch *sketch, double device_scale, double scale,
                             double degrees)
{
  const MienPoint origin = { 0, 0 };
  double total = scale * device_scale;
  MienMatrix matrix =
      mien_matrix_rotate(mien_matrix_move(MIEN_IDENTITY, -20, -20), degrees, origin);
  g_autoptr(MienScene) scene = sketch_scene(sketch->write);
  g_autoptr(MienScene) placed = mien_scene_new();
  g_autoptr(cairo_t) cr = new_context(100, device_scale);

  matrix = mien_matrix_move(mien_matrix_scale(matrix, total, total, origin), 50, 50);
  mien_scene_begin_frame(placed, 100, 100);
  mien_scene_add_scene(placed, scene, &matrix);
  mien_scene_end_frame(placed);

  cairo_translate(cr, 50 / device_scale, 50 / device_scale);
  cairo_scale(cr, scale, scale);
  cairo_rotate(cr, mien_radians(degrees));
  mien_cairo_draw_scene(cr, scene, -20, -20);

  g_autoptr(MienImage) expected = sketch_render(placed, 1);
  g_autoptr(MienImage) actual = image_of(cr);
  g_autofree char *name =
      g_strdup_printf("%s at %g x %g, %g°", sketch->name, device_scale, scale, degrees);
  sketch_expect_alike(expected, actual, name);
}

Test(cairo_sink, scaled_rotated_and_device_scaled_contexts_stay_sharp_and_whole)
{
  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    expect_transform_is_honoured(sketch, 1, 2.3, 0);
    expect_transform_is_honoured(sketch, 1, 1.5, 30);
    expect_transform_is_honoured(sketch, 2, 1, 0);
    expect_transform_is_honoured(sketch, 1.25, -1.5, 45);
    expect_transform_is_honoured(sketch, 0.125, 17, 0);
  }
}

Test(cairo_sink, no_matrix_leaves_the_context_in_error)
{
  static const double scales[] = { 0, 1e-30, 1e-4, 1e5, 1e30, INFINITY, NAN };
  g_autoptr(cairo_t) cr = new_context(SKETCH_SIDE, 1);
  g_autoptr(MienScene) squashed = mien_scene_new();

  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);

    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
      mien_scene_begin_frame(squashed, SKETCH_SIDE, SKETCH_SIDE);
      mien_scene_add_scene(squashed, scene, &(MienMatrix){ 1, 0, 0, scales[i], 0, 0 });
      mien_scene_end_frame(squashed);
      mien_cairo_draw_scene(cr, squashed, 0, 0);
      cr_assert_eq(cairo_status(cr), CAIRO_STATUS_SUCCESS, "%s by %g", sketch->name, scales[i]);
    }
  }
}
