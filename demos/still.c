/* Saves the character of a key as a picture: still agent-42 agent.png */
#include <mien/mien.h>

static gboolean
save_still(const char *key, const char *path, GError **error)
{
  g_autoptr(MienLook) look = mien_look_new_for_key(key, error);

  if (!look)
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_autoptr(MienPicture) picture = mien_character_snapshot(character, NULL, error);

  return picture && mien_picture_save(picture, path, error);
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;

  if (argc != 3) {
    g_printerr("Usage: still KEY FILE.png\n");
    return 2;
  }
  if (!save_still(argv[1], argv[2], &error)) {
    g_printerr("still: %s\n", error->message);
    return 1;
  }
  return 0;
}
