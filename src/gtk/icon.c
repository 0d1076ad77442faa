#include "private.h"

/* Desktops show a notification's icon at about this size, on screens of any density. */
#define SIZE 64
#define SCALE 3
/* The app cannot know whether the notification is light or dark, so the icon brings its page. */
#define BACKDROP "#f0f0f2"

/* The actor's own character may be in the middle of a blink or a blend. */
static MienCharacter *
new_still(MienGtkActor *actor)
{
  MienCharacter *model = mien_gtk_actor_get_character(actor);
  MienCharacter *still = mien_character_new(NULL);

  /* The model took these values, so no setter can fail. */
  mien_character_set_package(still, mien_gtk_actor_get_package(actor), NULL);
  mien_character_set_look(still, mien_character_get_look(model));
  mien_character_set_framing(still, mien_character_get_framing(model));
  g_object_set(still, "wear", mien_character_get_wear(model), NULL);
  /* But the catalog that had a custom state may have gone. */
  if (!mien_character_set_state(still, mien_character_get_state(model), NULL))
    mien_character_set_state(still, mien_character_get_core_state(model), NULL);
  mien_character_set_emotion(still, mien_character_get_emotion(model), NULL);
  mien_character_set_hud(still, mien_character_get_hud(model), NULL);
  return still;
}

/**
 * mien_gtk_actor_create_icon:
 * @self: an actor
 * @error: return location for an error
 *
 * Makes an icon for a [class@Gio.Notification]: a still of the actor's look or package, in its
 * state and emotion and with its HUD, on a light disc. It holds a PNG file, so it can be sent to
 * another process. The actor need not be in a window. Main thread only.
 *
 * Returns: (transfer full): the icon, or `NULL` if there is not the memory
 *
 * Since: 1.1
 */
GIcon *
mien_gtk_actor_create_icon(MienGtkActor *self, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), NULL);

  g_autoptr(MienCharacter) still = new_still(self);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  mien_canvas_set_size(canvas, SIZE, NULL);
  mien_canvas_set_scale(canvas, SCALE, NULL);
  mien_canvas_set_background(canvas, BACKDROP, NULL);
  mien_canvas_set_circle(canvas, TRUE);

  g_autoptr(MienPicture) picture = mien_character_snapshot(still, canvas, error);
  g_autoptr(GBytes) png =
      picture ? mien_picture_encode(picture, MIEN_PICTURE_FORMAT_PNG, error) : NULL;
  return png ? g_bytes_icon_new(png) : NULL;
}
