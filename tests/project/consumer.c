/* A user's program, built against the installed library. It writes consumer.png. */
#include <mien/mien.h>

#include <stdlib.h>

int
main(void)
{
  g_autoptr(MienLook) look = mien_look_new_for_key("agent-42", NULL);
  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienPicture) picture = mien_character_snapshot(character, canvas, NULL);
  g_autoptr(MienImage) image = mien_picture_render(picture, NULL);

  return mien_image_save(image, "consumer.png", NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
