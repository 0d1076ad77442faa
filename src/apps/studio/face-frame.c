#include "face-frame.h"

#include <math.h>

#include "widgets.h"

/* In pixels. */
#define HANDLE_RADIUS 5
#define HANDLE_REACH 12
/* Of the picture's side, for an arrow key. */
#define NUDGE 0.005
#define SHIFTED_NUDGES 8
#define SIZE_STEP 0.05

typedef enum {
  GRIP_NONE,
  GRIP_INSIDE,
  GRIP_CORNER,
} Grip;

/* The face, as shares of the picture's side and in the shape's units. */
typedef struct {
  cairo_rectangle_t in_picture, in_file;
  double size;
} Face;

struct _StudioFaceFrame {
  GtkWidget parent_instance;
  StudioDocument *document;
  Grip grip;    /* during a drag */
  Face gripped; /* as it was when that began */
};

G_DEFINE_FINAL_TYPE(StudioFaceFrame, studio_face_frame, GTK_TYPE_WIDGET)

static const char *const KEYS[] = { "face/x", "face/y", "face/size" };

static Face
find_face(StudioDocument *document)
{
  Face face = { .size = studio_record_get_number(document->record, "face/size", 1) };

  mien_look_get_face_area(document->shape->look, &face.in_picture, &face.in_file);
  return face;
}

static double
middle_x(const cairo_rectangle_t *area)
{
  return area->x + area->width / 2;
}

static double
middle_y(const cairo_rectangle_t *area)
{
  return area->y + area->height / 2;
}

/* In the shape's units. */
static double
picture_side(const Face *face)
{
  return face->in_file.width / face->in_picture.width;
}

/* To a thousandth of the picture or better, so that the file gets short numbers. */
static double
round_place(const Face *face, double place)
{
  double scale = pow(10, ceil(-log10(picture_side(face) / 1000)));

  return round(place * scale) / scale + 0.0;
}

void
studio_face_locate(StudioDocument *document, double *x, double *y, double *step)
{
  Face face = find_face(document);

  *x = round_place(&face, middle_x(&face.in_file));
  *y = round_place(&face, middle_y(&face.in_file));
  *step = pow(10, round(log10(picture_side(&face) / 100)));
}

gboolean
studio_face_can_reset(StudioDocument *document)
{
  for (gsize i = 0; i < G_N_ELEMENTS(KEYS); i++) {
    if (studio_record_get(document->record, KEYS[i]))
      return TRUE;
  }
  return FALSE;
}

void
studio_face_reset(gpointer document, const char *unused)
{
  g_autoptr(cJSON) record = studio_document_copy_record(document);

  for (gsize i = 0; i < G_N_ELEMENTS(KEYS); i++)
    studio_record_set(record, KEYS[i], NULL);
  if (!studio_first_child(studio_record_get(record, "face")))
    studio_record_set(record, "face", NULL);
  studio_document_replace_record(document, record);
}

/* By shares of the picture's side, as far as its edge. */
static void
move(StudioFaceFrame *self, const Face *from, double right, double down)
{
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  double left = middle_x(&from->in_picture);
  double above = middle_y(&from->in_picture);
  double x = middle_x(&from->in_file) + CLAMP(right, -left, 1 - left) * picture_side(from);
  double y = middle_y(&from->in_file) + CLAMP(down, -above, 1 - above) * picture_side(from);

  studio_record_set(record, "face/x", cJSON_CreateNumber(round_place(from, x)));
  studio_record_set(record, "face/y", cJSON_CreateNumber(round_place(from, y)));
  studio_document_adjust(self->document, record, "face");
}

static void
resize(StudioFaceFrame *self, double size)
{
  g_autoptr(cJSON) record = studio_document_copy_record(self->document);
  double allowed = CLAMP(size, STUDIO_SMALLEST_FACE, STUDIO_LARGEST_FACE);

  studio_record_set(record, "face/size", cJSON_CreateNumber(round(allowed * 100) / 100));
  studio_document_adjust(self->document, record, "face");
}

/* Any other state moves the body away from the frame. */
static gboolean
is_at_rest(StudioFaceFrame *self)
{
  return g_str_equal(mien_character_get_state(self->document->character), "idle");
}

static void
come_to_rest(StudioFaceFrame *self)
{
  if (!is_at_rest(self))
    mien_character_set_state(self->document->character, "idle", NULL);
}

/* The preview is square. */
static double
side_of(StudioFaceFrame *self)
{
  return MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1);
}

static Grip
grip_at(StudioFaceFrame *self, double x, double y)
{
  cairo_rectangle_t area = find_face(self->document).in_picture;
  double side = side_of(self);
  double half_width = area.width * side / 2;
  double half_height = area.height * side / 2;
  double outside_x = fabs(x - middle_x(&area) * side) - half_width;
  double outside_y = fabs(y - middle_y(&area) * side) - half_height;

  if (!is_at_rest(self))
    return GRIP_NONE;
  /* The handles of a small face leave its middle free. */
  if (hypot(outside_x, outside_y) < HANDLE_REACH && outside_x > -half_width / 2)
    return GRIP_CORNER;
  return outside_x < 0 && outside_y < 0 ? GRIP_INSIDE : GRIP_NONE;
}

static void
on_motion(StudioFaceFrame *self, double x, double y)
{
  if (self->grip != GRIP_NONE)
    return;

  cairo_rectangle_t area = find_face(self->document).in_picture;
  double side = side_of(self);
  const char *const cursors[] = {
    [GRIP_INSIDE] = "move",
    [GRIP_CORNER] = (x < middle_x(&area) * side) == (y < middle_y(&area) * side) ? "nwse-resize"
                                                                                 : "nesw-resize",
  };
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), cursors[grip_at(self, x, y)]);
}

static void
on_drag_begin(StudioFaceFrame *self, double x, double y)
{
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->grip = grip_at(self, x, y);
  self->gripped = find_face(self->document);
  come_to_rest(self);
  studio_document_end_adjusting(self->document);
}

static void
on_drag_update(StudioFaceFrame *self, double right, double down, GtkGestureDrag *drag)
{
  const Face *from = &self->gripped;
  double side = side_of(self);
  double x = 0;
  double y = 0;

  /* A click is no edit, and one made while the next character loads would be lost. */
  if ((right == 0 && down == 0) || self->document->work == STUDIO_WORK_OPENING)
    return;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  x -= middle_x(&from->in_picture) * side;
  y -= middle_y(&from->in_picture) * side;
  if (self->grip == GRIP_INSIDE)
    move(self, from, right / side, down / side);
  else if (self->grip == GRIP_CORNER)
    resize(self, from->size * (1 + (right * x + down * y) / (x * x + y * y)));
}

static void
on_drag_end(StudioFaceFrame *self)
{
  self->grip = GRIP_NONE;
  studio_document_end_adjusting(self->document);
}

static gboolean
on_key_pressed(StudioFaceFrame *self, guint key, guint code, GdkModifierType modifiers)
{
  Face face = find_face(self->document);
  double nudge = modifiers & GDK_SHIFT_MASK ? SHIFTED_NUDGES * NUDGE : NUDGE;
  int right = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) -
              (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  int down =
      (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);
  int growth = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || self->document->work == STUDIO_WORK_OPENING)
    return GDK_EVENT_PROPAGATE;
  if (right != 0 || down != 0)
    move(self, &face, right * nudge, down * nudge);
  else if (growth != 0)
    resize(self, face.size + growth * SIZE_STEP);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    studio_face_reset(self->document, NULL);
  else
    return GDK_EVENT_PROPAGATE;
  come_to_rest(self);
  return GDK_EVENT_STOP;
}

/* White under the accent, so that it shows on any art. */
static void
studio_face_frame_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioFaceFrame *self = STUDIO_FACE_FRAME(widget);

  if (!self->document->shape || !is_at_rest(self))
    return;

  cairo_rectangle_t area = find_face(self->document).in_picture;
  double side = side_of(self);
  double left = round(area.x * side);
  double top = round(area.y * side);
  double width = round(area.width * side);
  double height = round(area.height * side);
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)side, (float)side));
  GdkRGBA accent;

  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &accent);
  cairo_rectangle(cr, left + 0.5, top + 0.5, width, height);
  cairo_set_source_rgba(cr, 1, 1, 1, 0.7);
  cairo_set_line_width(cr, 3);
  cairo_stroke_preserve(cr);
  gdk_cairo_set_source_rgba(cr, &accent);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);

  for (int corner = 0; corner < 4; corner++) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, left + 0.5 + (corner & 1) * width, top + 0.5 + (corner >> 1) * height,
              HANDLE_RADIUS, 0, 2 * G_PI);
  }
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_fill_preserve(cr);
  gdk_cairo_set_source_rgba(cr, &accent);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  cairo_destroy(cr);
}

static void
describe(StudioFaceFrame *self)
{
  Face face = find_face(self->document);
  g_autofree char *text = g_strdup_printf(
      /* Translators: what a screen reader says for the frame round a face. */
      _("%.0f%% across, %.0f%% down, size %g. The arrow keys move it, plus and minus resize it, "
        "and Delete resets it."),
      100 * middle_x(&face.in_picture), 100 * middle_y(&face.in_picture), face.size);

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                 -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
studio_face_frame_class_init(StudioFaceFrameClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  widget_class->snapshot = studio_face_frame_snapshot;
  gtk_widget_class_set_css_name(widget_class, "face-frame");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
studio_face_frame_init(StudioFaceFrame *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  GtkGesture *drag = gtk_gesture_drag_new();
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *keys = gtk_event_controller_key_new();

  gtk_widget_set_focusable(widget, TRUE);
  app_set_accessible_label(self, _("Place and Size of the Face"));
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(widget, motion);
  gtk_widget_add_controller(widget, keys);
}

GtkWidget *
studio_face_frame_new(StudioDocument *document)
{
  StudioFaceFrame *self = g_object_new(studio_face_frame_get_type(), NULL);

  self->document = document;
  studio_document_follow(document, "changed", self, G_CALLBACK(describe), self);
  g_signal_connect_object(document->character, "notify::state", G_CALLBACK(gtk_widget_queue_draw),
                          self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
