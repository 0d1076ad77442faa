/* Pictures and animations that hold both themes. */
#include <string.h>

#include "animation/animation.h"
#include "raster/pixel-sink.h"
#include "support/support.h"

#define LOOK "shape=cat color=black variant=outline"
#define SCRIPT                                                                                     \
  "[{\"at\": 0, \"count\": 2}, {\"at\": 0.2, \"state\": \"thinking\", \"color\": \"brown\"},"      \
  " {\"at\": 0.5, \"gesture\": \"nod\", \"variant\": \"glass\"}]"

static MienCanvas *
canvas_of(int size, double scale)
{
  MienCanvas *canvas = mien_canvas_new();

  assert_ok(mien_canvas_set_size(canvas, size, &error) &&
            mien_canvas_set_scale(canvas, scale, &error));
  return canvas;
}

static MienPicture *
snapshot(const char *words, int size, double scale)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienCanvas) canvas = canvas_of(size, scale);

  return mien_character_snapshot(character, canvas, NULL);
}

Test(auto_theme, a_picture_renders_as_its_light_half_and_saves_only_as_svg)
{
  g_autoptr(MienPicture) light = snapshot(LOOK, 32, 1);
  g_autoptr(MienPicture) dark = snapshot(LOOK " theme=dark", 32, 1);
  g_autoptr(MienPicture) both = mien_picture_new_auto_theme(light, dark, NULL);
  g_autoptr(MienImage) expected = mien_picture_render(light, NULL);
  g_autoptr(MienImage) actual = mien_picture_render(both, NULL);
  g_autoptr(GBytes) svg = mien_picture_encode(both, MIEN_PICTURE_FORMAT_SVG, NULL);
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = g_build_filename(folder, "a.pdf", NULL);

  cr_assert(support_images_match(expected, actual, 0));
  cr_assert_not_null(g_strstr_len(g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg),
                                  "prefers-color-scheme"));
  assert_fails(mien_picture_encode(both, MIEN_PICTURE_FORMAT_PNG, &error), MIEN_ERROR_INVALID_VALUE,
               "png cannot follow");
  assert_fails(mien_picture_save(both, path, &error), MIEN_ERROR_INVALID_VALUE,
               "pdf cannot follow");
  cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
}

Test(auto_theme, the_halves_may_differ_in_width_alone)
{
  g_autoptr(MienCharacter) character = support_character(LOOK);
  g_autoptr(MienStack) stack = mien_stack_new();

  mien_stack_add(stack, character);
  mien_stack_add(stack, character);

  g_autoptr(MienPicture) wide = mien_stack_snapshot(stack, NULL, NULL);
  g_autoptr(MienPicture) square = snapshot(LOOK, 128, 1);
  g_autoptr(MienPicture) lower = snapshot(LOOK, 64, 1);
  g_autoptr(MienPicture) denser = snapshot(LOOK, 128, 2);
  g_autoptr(MienPicture) both = mien_picture_new_auto_theme(square, wide, NULL);

  cr_assert_eq(mien_picture_get_width(both), mien_picture_get_width(wide));
  assert_fails(mien_picture_new_auto_theme(square, lower, &error), MIEN_ERROR_INVALID_VALUE,
               "same height and scale");
  assert_fails(mien_picture_new_auto_theme(square, denser, &error), MIEN_ERROR_INVALID_VALUE,
               "same height and scale");
}

/* A format whose file is the pixels of each frame: of its dark scene, or of its first. */
static gboolean
write_scenes(MienFrames *frames, MienOutput *output, gboolean of_dark, GError **error)
{
  for (guint i = 0; i < frames->count; i++) {
    g_autoptr(MienPicture) picture = frames->draw(frames, i, error);
    g_autoptr(MienImage) image =
        mien_pixel_sink_render(of_dark ? picture->dark : picture->scene, 1, error);

    mien_output_write_bytes(output, image->pixels);
  }
  return TRUE;
}

static gboolean
write_first(MienFrames *frames, MienOutput *output, GError **error)
{
  return write_scenes(frames, output, FALSE, error);
}

static gboolean
write_dark(MienFrames *frames, MienOutput *output, GError **error)
{
  return write_scenes(frames, output, TRUE, error);
}

static const MienFileFormat FIRST_SCENES = { .write_frames = write_first, .has_auto_theme = TRUE };
static const MienFileFormat DARK_SCENES = { .write_frames = write_dark, .has_auto_theme = TRUE };

static GBytes *
record(const char *words, const char *script, gboolean is_auto, const MienFileFormat *format,
       GError **failure)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienCanvas) canvas = canvas_of(32, 1);
  g_autoptr(MienAnimation) animation = mien_animation_new(character, canvas);
  g_autoptr(GBytes) bytes = support_bytes(script);
  g_autoptr(MienOutput) output = mien_output_new_memory();

  assert_ok(mien_animation_load_script_bytes(animation, bytes, &error) &&
            mien_animation_set_fps(animation, 10, &error));
  mien_animation_set_loop(animation, TRUE);
  mien_animation_set_auto_theme(animation, is_auto);
  if (!mien_animation_write(animation, (MienRecording){ .format = format }, output, NULL, NULL,
                            failure))
    return NULL;
  return mien_output_steal_bytes(output);
}

Test(auto_theme, frames_are_those_of_each_theme_whatever_the_characters_own)
{
  g_autoptr(GBytes) light = record(LOOK, SCRIPT, FALSE, &FIRST_SCENES, NULL);
  g_autoptr(GBytes) dark = record(LOOK " theme=dark", SCRIPT, FALSE, &FIRST_SCENES, NULL);
  g_autoptr(GBytes) auto_light = record(LOOK " theme=dark", SCRIPT, TRUE, &FIRST_SCENES, NULL);
  g_autoptr(GBytes) auto_dark = record(LOOK, SCRIPT, TRUE, &DARK_SCENES, NULL);

  cr_assert_not(g_bytes_equal(light, dark));
  cr_assert(g_bytes_equal(auto_light, light));
  cr_assert(g_bytes_equal(auto_dark, dark));
}

Test(auto_theme, a_step_cannot_set_the_theme_and_a_format_must_have_both)
{
  assert_fails(
      record(LOOK, "[{\"at\": 0}, {\"at\": 1, \"theme\": \"light\"}]", TRUE, &FIRST_SCENES, &error),
      MIEN_ERROR_INVALID_VALUE, "steps[1].theme");
  assert_fails(
      record(LOOK, "[]", TRUE, &(MienFileFormat){ "gif", .write_frames = write_first }, &error),
      MIEN_ERROR_INVALID_VALUE, "gif cannot follow");
}
