/* PNG, JPEG and WebP files, decoded, cropped and drawn as a body. */
#include "formats/image-file.h"
#include "formats/image-header.h"
#include "show.h"

/* A small file can hold a large picture, which would only be slow. */
#define MOST_PIXELS (1 << 20)
#define SIDE 12

static gboolean
run(GBytes *input)
{
  g_auto(MienImageHeader) header = { 0 };
  GError *error = NULL;

  if (!fuzz_check_outcome(mien_image_header_read(&header, input, "input", &error), &error) ||
      header.width * header.height > MOST_PIXELS)
    return FALSE;

  g_autoptr(MienImage) image = mien_image_decode(input, "input", SIDE, &error);
  if (!fuzz_check_outcome(image != NULL, &error))
    return FALSE;

  g_autoptr(MienPackage) package = mien_package_new_for_image(image, NULL);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_assert_nonnull(package);
  mien_character_set_package(character, package, NULL);
  show_still(character);
  return TRUE;
}

const FuzzTarget fuzz_image = {
  .name = "image",
  .run = run,
  .is_binary = TRUE,
};
