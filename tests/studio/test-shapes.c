/* Drawings, shape files and pictures. */
#include <math.h>

#include "drive.h"
#include "studio/face-frame.h"

STUDIO_SUITE(shapes);

/* A slab far from the origin, in large units, with a link that is not followed. */
#define SVG(color)                                                                                 \
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='1000 2000 800 800'>"                           \
  "<rect x='1000' y='2000' width='800' height='800' rx='120' fill='" color "'/>"                   \
  "<rect x='1200' y='2000' width='400' height='20' fill='#f80'/>"                                  \
  "<image href='photo.png' x='1000' y='2000' width='9' height='9'/></svg>"
#define PLUM                                                                                       \
  "{\n  // Ours.\n  \"face\": { \"y\": 60, /* low */ },\n"                                         \
  "  \"outline\": \"M10 10H90V90H10Z\",\n}\n"

static void
write_file(const char *path, const char *text)
{
  assert_ok(g_file_set_contents(path, text, -1, &error));
}

static void
assert_file(const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  assert_ok(g_file_get_contents(path, &text, NULL, &error));
  cr_assert_str_eq(text, expected, "%s has %s", path, text);
}

static double
face(const char *path)
{
  return studio_record_get_number(document->record, path, NAN);
}

static GtkWidget *
find_frame(void)
{
  wait_until(find_type(studio, studio_face_frame_get_type()));
  window_wait_for_paint(studio);
  return find_type(studio, studio_face_frame_get_type());
}

/* The pixels of the preview that are nearly white, which on a dark slab are the eyes. */
static graphene_rect_t
find_eyes(void)
{
  int side = gtk_widget_get_width(find_frame());
  g_autoptr(MienImage) image = support_render(document->character, side);
  int left = side;
  int top = side;
  int right = 0;
  int bottom = 0;

  for (int i = 0; i < side * side; i++) {
    const guint8 *pixel = support_pixel(image, i % side, i / side);

    if (pixel[0] > 240 && pixel[2] > 240 && pixel[3] == 255) {
      left = MIN(left, i % side);
      top = MIN(top, i / side);
      right = MAX(right, i % side);
      bottom = MAX(bottom, i / side);
    }
  }
  cr_assert_lt(left, right);
  return GRAPHENE_RECT_INIT((float)left, (float)top, (float)(right - left), (float)(bottom - top));
}

/* From a place in the face's area, as shares of its sides, by some pixels. */
static void
drag(double across, double down, int right, int lower)
{
  GtkWidget *frame = find_frame();
  double side = gtk_widget_get_width(frame);
  cairo_rectangle_t area;
  guint changes = 0;

  mien_look_get_face_area(document->shape->look, &area, NULL);
  window_count(document, "changed", &changes);
  point_at(frame, (area.x + across * area.width) * side, (area.y + down * area.height) * side);
  xdotool("mousedown 1 mousemove_relative -- %d %d", right / 2, lower / 2);
  wait_until(changes == 1);
  xdotool("mousemove_relative -- %d %d mouseup 1", right / 2, lower / 2);
  wait_until(changes == 2);
  g_signal_handlers_disconnect_by_data(document, &changes);
}

static void
open_slab(void)
{
  write_file("slab.svg", SVG("#246"));
  open_path("slab.svg");
  cr_assert(document->shape);
}

static gboolean
is_body_red(void)
{
  g_autoptr(MienImage) image = support_render(document->character, 32);

  return support_pixel(image, 7, 16)[0] > 150;
}

/* With no window manager, a second window lies over the first, in the screen's corner. */
static void
drop(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GdkContentProvider) content = gdk_content_provider_new_typed(G_TYPE_FILE, file);
  GtkDragSource *source = gtk_drag_source_new();
  GtkWidget *icon = gtk_label_new(path);
  GtkEventController *hover = gtk_drop_controller_motion_new();
  guint begun = 0;
  guint opened = 0;

  gtk_drag_source_set_content(source, content);
  gtk_widget_add_controller(icon, GTK_EVENT_CONTROLLER(source));
  gtk_widget_add_controller(GTK_WIDGET(studio), hover);
  window_count(source, "drag-begin", &begun);
  window_count(document, "opened", &opened);
  window_wait_for_paint(studio);

  GtkWindow *folder_window = window_show(icon);
  point_at(icon, 5, 5);
  xdotool("mousedown 1");
  for (int i = 0; !gtk_drop_controller_motion_contains_pointer(GTK_DROP_CONTROLLER_MOTION(hover));
       i++) {
    cr_assert_lt(i, 1000, "the drag never came to the studio");
    xdotool("mousemove %d %d", (begun ? 600 : 30) + i % 2, begun ? 400 : 10);
    window_wait_for_paint(studio);
  }
  xdotool("mousemove 610 410");
  window_wait_for_paint(studio);
  xdotool("mouseup 1");
  wait_until(opened > 0);
  g_signal_handlers_disconnect_by_data(document, &opened);
  gtk_window_destroy(folder_window);
}

Test(shapes, an_svg_is_dropped_its_face_is_dragged_and_the_command_draws_what_was_saved)
{
  write_file("slab.svg", SVG("#246"));
  drop("slab.svg");
  wait_for("slab.svg: *link*");

  graphene_rect_t before = find_eyes();
  drag(0.5, 0.5, -30, 40);

  graphene_rect_t moved = find_eyes();
  cr_assert_float_eq(moved.origin.x, before.origin.x - 30, 3);
  cr_assert_float_eq(moved.origin.y, before.origin.y + 40, 3);
  cr_assert(face("face/x") > 1200 && face("face/x") < 1400 && face("face/y") > 2400);

  drag(1, 1, -30, -24);
  cr_assert(face("face/size") < 0.85 && face("face/size") > 0.5);
  cr_assert_float_eq(find_eyes().size.width, moved.size.width * face("face/size"), 4);

  press("Thinking");
  wait_for("Thinking · *");
  press("Save");
  choose_path("slab");
  wait_for("Saved “slab”");
  assert_file("slab.svg", SVG("#246"));
  shell("mien render --shape slab.json --state thinking --size 64 -o saved.png");

  g_autoptr(MienImage) saved = mien_image_new_from_path("saved.png", NULL);
  g_autoptr(MienImage) shown = support_render(document->character, 64);
  cr_assert(support_images_match(saved, shown, 0));

  /* Each drag is one step. */
  act("studio.undo");
  assert_record("face/size", NULL);
  act("studio.undo");
  assert_record("face", NULL);
  cr_assert(find("slab.svg: *link*"));
}

Test(shapes, the_keys_and_the_fields_move_the_face_and_reset_takes_that_back)
{
  open_slab();

  GtkWidget *frame = find_frame();
  double start = gtk_spin_button_get_value(find_control("Across", GTK_TYPE_SPIN_BUTTON));
  cr_assert_float_eq(start, 1400, 10);
  cr_assert_not(gtk_widget_is_sensitive(find("Reset")));
  gtk_test_accessible_assert_property(frame, GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      "Place and Size of the Face");

  press("Working");
  gtk_widget_grab_focus(frame);
  point_at(frame, 5, 5);
  xdotool("key Right shift+Right plus");
  wait_until(face("face/size") > 1);
  cr_assert(face("face/x") > start + 35 && face("face/x") < start + 65);
  cr_assert_str_eq(mien_character_get_state(document->character), "idle");

  fill("Down", "2300");
  act("studio.rest");
  assert_record("face/y", "2300");
  press("Reset");
  cr_assert_not(studio_document_is_modified(document));
  cr_assert_eq(gtk_spin_button_get_value(find_control("Across", GTK_TYPE_SPIN_BUTTON)), start);
  act("studio.undo");
  assert_record("face/y", "2300");
}

Test(shapes, the_svg_is_followed_and_never_replaced)
{
  open_slab();
  studio_document_set(document, "face/y", cJSON_CreateNumber(2300));
  cr_assert_not(is_body_red());
  write_file("slab.svg", SVG("#c22"));
  wait_until(is_body_red());
  assert_record("face", "{'y':2300}");

  shell("ln -s slab.svg link.json");
  for (int i = 0; i < 2; i++) {
    studio_document_report(document, NULL, NULL);
    studio_document_save(document, i == 0 ? "slab.svg" : "link.json");
    wait_for("A shape is never saved over an SVG*");
  }
  studio_document_save(document, "slab.json");
  wait_for_work();
  cr_assert(studio_document_has_file(document, "slab.svg"), "an export could replace it");
  assert_file("slab.svg", SVG("#c22"));
}

Test(shapes, unsaved_work_is_asked_about_and_a_package_then_has_its_own_look)
{
  open_slab();
  fill("Name", "big ");
  cr_assert_str_eq(gtk_editable_get_text(find_control("Name", GTK_TYPE_EDITABLE)), "big ");
  fill("Name", "big slab");
  shell("cp -r \"$DEMOS\"/packages/wick .");
  open_path("wick");
  wait_for("“big slab” has changes*");
  press("Save");
  choose_path("big.json");
  wait_for("Mapping");
  assert_shell("mien list shapes --shapes big.json", "big slab");
  cr_assert(mien_look_equal(mien_character_get_look(document->character),
                            mien_package_get_look(document->package)));
  cr_assert_null(find_type(studio, studio_face_frame_get_type()));

  open_path("big.json");
  wait_for("Small Sizes");
  cr_assert_null(find("Mapping"));
}

Test(shapes, a_shape_file_keeps_all_that_was_not_edited)
{
  write_file("utf8", PLUM);
  shell("iconv -f utf8 -t utf16 utf8 >plum.json");
  open_path("plum.json");
  assert_record("face", "{'y':60}");
  act("studio.save");
  wait_for_work();
  assert_file("plum.json", "{\n  // Ours.\n  \"face\": { \"y\": 60, /* low */ },\n"
                           "  \"name\": \"plum\",\n  \"outline\": \"M10 10H90V90H10Z\",\n}\n");

  press("Reset");
  fill("Size", "0.8");
  act("studio.save");
  wait_for_work();
  assert_file("plum.json", "{\n  // Ours.\n  \"name\": \"plum\",\n  \"face\": { \"size\": 0.8 },\n"
                           "  \"outline\": \"M10 10H90V90H10Z\",\n}\n");

  write_file("plum.json", "{ \"outline\": ");
  wait_for("*no longer load");
  act("studio.save");
  wait_for("Another program has changed plum.json*");
}

Test(shapes, a_broken_file_leaves_what_is_open_and_a_picture_is_a_body)
{
  open_slab();
  write_file("cut.svg", "<svg");
  open_path("cut.svg");
  wait_for("*cut.svg: *");
  write_file("odd.json", "{\"parts\": [{\"path\": \"M0 0H9V9Z\", \"colour\": \"#123456\"}]}");
  open_path("odd.json");
  wait_for("*odd.json: *did you mean 'color'*");
  cr_assert_str_eq(studio_document_get_name(document), "slab");

  shell("mien render --background teal -o photo.png");
  open_path("photo.png");
  assert_record("avatar/type", "'image'");
  cr_assert_null(find("Head and Shoulders"));
  choose("Badge", "Never");
  studio_document_save(document, "photo");
  wait_for_work();
  shell("mien validate photo");
}
