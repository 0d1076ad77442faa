#include "show.h"

#include <math.h>

#include "../support/outputs.h"
#include "bodies/live2d/body.h"
#include "bodies/live2d/framing.h"
#include "bodies/live2d/lids-and-lips.h"
#include "bodies/live2d/reach.h"
#include "character/character.h"
#include "motion/mixer.h"
#include "overlay/overlay.h"
#include "raster/pixel-sink.h"
#include "scene/texture.h"

#define SIDE 24

static const MienView VIEW = { SIDE, 1, 0 };
static const gint64 TIMES[] = { 40000, 300000, 1500000, G_GINT64_CONSTANT(4000000000) };

static void
paint(const MienScene *scene)
{
  GError *error = NULL;
  g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1, &error);

  g_assert_no_error(error);
  g_assert_cmpint(mien_image_get_width(image), ==, SIDE);
}

static void
check_values(MienMixer *mixer)
{
  const MienBody *body = mien_mixer_body(mixer);
  const double *values = mien_mixer_values(mixer);

  for (guint i = 0; i < body->parameter_count; i++) {
    if (!isfinite(values[i]))
      g_error("%s is %g", body->parameters[i].id, values[i]);
  }
  g_assert_cmpfloat(mien_mixer_next_change(mixer), >=, 0);
}

/* The SVG holds only integers, so a NaN or an infinity shows as an enormous one. */
static void
check_svg(const MienScene *scene)
{
  g_autoptr(GBytes) svg = scene_to_svg(scene, 1, NULL);
  g_autofree char *text = fuzz_dup_text(svg);

  g_assert_false(g_regex_match_simple("[0-9]{18}", text, 0, 0));
}

void
show_still(MienCharacter *character)
{
  const MienScene *scene = mien_character_scene(character, VIEW);

  check_svg(scene);
  paint(scene);
  check_values(mien_character_mixer(character));
}

void
show_character(MienCharacter *character)
{
  mien_character_advance(character, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(TIMES); i++) {
    mien_character_advance(character, TIMES[i]);
    check_values(mien_character_mixer(character));
    g_assert_cmpint(mien_character_get_next_redraw(character), >=, TIMES[i]);
    g_assert_cmpint(mien_character_get_next_deadline(character), >=, TIMES[i]);
  }
  paint(mien_character_scene(character, VIEW));
}

gboolean
show_shape(GBytes *input, MienCatalog *catalog)
{
  GError *error = NULL;
  g_autofree char *name = mien_catalog_load_shape_bytes(catalog, input, &error);
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  if (!fuzz_check_outcome(name != NULL, &error))
    return FALSE;
  g_assert_true(mien_look_set_shape(look, name, NULL));

  /* Halfway through the morph, at its end, and then in cells. */
  mien_character_advance(character, 0);
  mien_character_set_look(character, look);
  mien_character_advance(character, 100000);
  show_still(character);
  mien_character_settle(character);
  show_still(character);
  g_assert_true(mien_look_set_series(look, "pixel", NULL));
  mien_character_set_look(character, look);
  mien_character_settle(character);
  show_still(character);
  return TRUE;
}

static void
paint_mixer(MienMixer *mixer)
{
  const MienBody *body = mien_mixer_body(mixer);
  MienMoment moment = mien_mixer_moment(mixer);
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_scene_begin_frame(scene, SIDE, SIDE);
  mien_overlay_draw_body(body, &moment, mien_mixer_values(mixer), VIEW, scene);
  mien_scene_end_frame(scene);
  paint(scene);
}

void
show_body(MienBody *body, const MienPlayback *take)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  MienDirection direction = *mien_character_direction(character);
  MienOverlay *overlay = mien_overlay_new();

  mien_overlay_attach(overlay, body);

  MienMixer *mixer = mien_mixer_new(body, &direction);
  if (take)
    mien_mixer_play(mixer, take->expression ? MIEN_TRACK_EXPRESSION : MIEN_TRACK_GESTURE, take);
  check_values(mixer);
  mien_mixer_start(mixer, 0);
  direction.settings.turn = 0.3;
  direction.settings.gaze_y = -1;
  mien_mixer_direct(mixer, &direction);
  for (gsize i = 0; i < G_N_ELEMENTS(TIMES); i++) {
    mien_mixer_advance(mixer, TIMES[i]);
    check_values(mixer);
    if (i == 1)
      paint_mixer(mixer);
  }
  if (body->klass->hit_test)
    body->klass->hit_test(body, mien_mixer_values(mixer), VIEW, (MienPoint){ 12, 8 });
  mien_mixer_free(mixer);
  mien_overlay_free(overlay);
}

void
show_model(MienModel *model, const MienPlayback *take)
{
  show_body(mien_live2d_body_new(model, (MienDisplay){ .scale = 1 }), take);
}

/* Takes the rig. */
static MienModel *
dress(MienRig *rig)
{
  MienModel *model = mien_model_new(rig);
  guint8 pixels[4 * 4 * 4];

  for (gsize i = 0; i < sizeof pixels; i++)
    pixels[i] = (guint8)(255 - 3 * i);
  model->textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);
  g_ptr_array_add(model->textures, mien_texture_new(pixels, 4, 4, NULL));
  mien_model_measure_lids(model, NULL);
  mien_model_find_landmarks(model, &(MienManifest){ 0 }, NULL);
  mien_model_measure_reach(model, NULL);
  return model;
}

/* Each parameter is that far along its range. */
static void
paint_pose(const MienModel *model, double along)
{
  const MienRig *rig = model->rig;
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(rig);
  g_autoptr(MienScene) scene = mien_scene_new();
  g_autofree double *values = g_new(double, rig->parameter_count);

  for (guint i = 0; i < rig->parameter_count; i++)
    values[i] = mien_lerp(rig->parameters[i].min, rig->parameters[i].max, along);

  MienMeshFrame frame = mien_evaluator_run(evaluator, values, NULL);
  frame.textures = model->textures;
  mien_scene_begin_frame(scene, SIDE, SIDE);
  mien_scene_draw_meshes(scene, &frame, &(MienMatrix){ 1, 0, 0, 1, 12, 12 },
                         (MienBox){ 0, 0, SIDE, SIDE }, 1);
  mien_scene_end_frame(scene);
  paint(scene);
}

gboolean
show_rig(GBytes *input)
{
  GError *error = NULL;
  MienRig *rig = mien_rig_read(input, "input", &error);

  if (!fuzz_check_outcome(rig != NULL, &error))
    return FALSE;

  g_autoptr(MienModel) model = dress(rig);
  paint_pose(model, 0.3);
  paint_pose(model, 1);
  show_model(model, NULL);
  return TRUE;
}

gboolean
show_clip(GBytes *input, MienModel *model)
{
  GError *error = NULL;
  g_autoptr(MienClip) clip = mien_clip_read(input, "input", &error);

  if (!fuzz_check_outcome(clip != NULL, &error))
    return FALSE;
  show_model(model, &(MienPlayback){ .clips = &clip, .clip_count = 1, .tempo = 1 });
  show_model(model,
             &(MienPlayback){ .clips = &clip, .clip_count = 1, .tempo = 1.35, .loops = TRUE });
  return TRUE;
}

MienModel *
show_load_model(const char *moc)
{
  char *contents;
  gsize size;

  g_assert_true(g_file_get_contents(moc, &contents, &size, NULL));

  g_autoptr(GBytes) bytes = g_bytes_new_take(contents, size);
  return dress(mien_rig_read(bytes, moc, NULL));
}
