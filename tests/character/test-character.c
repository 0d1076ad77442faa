#include <math.h>

#include "formats/cairo-sink.h"
#include "support/support.h"

Test(character, bad_input_is_named_and_changes_nothing)
{
  g_autoptr(MienCharacter) character = support_character("state=thinking eyes=wink pose=5,0,0");
  g_autoptr(MienImage) before = support_render(character, 64);

  assert_fails(mien_character_set_state(character, "thinkng", &error), MIEN_ERROR_UNKNOWN_NAME,
               "did you mean 'thinking'");
  assert_fails(mien_character_set_eyes(character, "winky", &error), MIEN_ERROR_UNKNOWN_NAME,
               "'wink'");
  assert_fails(mien_character_set_mouth(character, &(MienMouth){ .bend = NAN }, &error),
               MIEN_ERROR_INVALID_VALUE, "bend");
  assert_fails(mien_character_set_pose(character, 20, INFINITY, 0, &error),
               MIEN_ERROR_INVALID_VALUE, "tilt");
  assert_fails(mien_character_set_gaze(character, 1, NAN, &error), MIEN_ERROR_INVALID_VALUE,
               "gaze");

  g_autoptr(MienImage) after = support_render(character, 64);
  cr_assert(support_images_match(before, after, 0));
}

static void
log_notify(GObject *object, GParamSpec *spec, GString *log)
{
  g_string_append_printf(log, "%s ", spec->name);
}

Test(character, properties_notify_only_on_change)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienLook) look = support_look("shape=cat");
  g_autoptr(GString) log = g_string_new(NULL);
  g_autofree char *state = NULL;

  g_signal_connect(character, "notify", G_CALLBACK(log_notify), log);
  for (int round = 0; round < 2; round++) {
    g_object_set(character, "look", look, NULL);
    g_object_set(character, "state", "Waiting-User", NULL);
    g_object_set(character, "theme", MIEN_THEME_DARK, NULL);
    g_object_set(character, "reduced-motion", TRUE, NULL);
    g_object_set(character, "breathing", FALSE, NULL);
  }
  cr_assert_str_eq(log->str, "look state theme reduced-motion breathing ");
  g_object_get(character, "state", &state, NULL);
  cr_assert_str_eq(state, "waiting_user");
}

static gboolean
is_blank(cairo_surface_t *surface)
{
  gsize length = (gsize)cairo_image_surface_get_stride(surface) *
                 (gsize)cairo_image_surface_get_height(surface);

  cairo_surface_flush(surface);
  for (gsize i = 0; i < length; i++) {
    if (cairo_image_surface_get_data(surface)[i])
      return FALSE;
  }
  return TRUE;
}

Test(character, no_square_harms_the_caller_s_context)
{
  const double empty[][3] = {
    { 0, 0, 0 },        { 0, 0, -8 },    { 0, 0, NAN },   { NAN, 0, 8 },
    { 0, INFINITY, 8 }, { 1e300, 0, 8 }, { 0, 0, 1e300 }, { 0, 0, 1e-300 }
  };
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 32, 32);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  g_autoptr(MienCharacter) character = support_character("face=line color=red,blue state=working");

  for (gsize i = 0; i < G_N_ELEMENTS(empty); i++) {
    mien_character_draw(character, cr, empty[i][0], empty[i][1], empty[i][2]);
    cr_assert_eq(cairo_status(cr), CAIRO_STATUS_SUCCESS, "case %zu", i);
    cr_assert(is_blank(surface), "case %zu", i);
  }
  mien_character_draw(character, cr, 4, 4, 24);
  cr_assert_not(is_blank(surface));
}
