/* The Cubism 2 `playback` traces under MIEN_CORPUS. They compound their fades from frame to frame,
 * and leave a parameter where its last motion did, so they bind only where neither shows. */
#include "base/file.h"
#include "base/json-parse.h"
#include "base/limit.h"
#include "bodies/live2d/body.h"
#include "bodies/live2d/model-files.h"
#include "motion/layers.h"
#include "package/package.h"
#include "support/support.h"

#define SUFFIX ".reference.json"

typedef struct {
  MienPackage *package;
  MienLayers *layers;
  const MienClip *motion;
  double calm_from, calm_until; /* in seconds */
} Player;

static const cJSON *
get(const cJSON *object, const char *key)
{
  return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double
seconds(const cJSON *object, const char *key)
{
  return cJSON_GetNumberValue(get(object, key)) / 1000;
}

static void
start_motion(Player *player, const cJSON *event)
{
  MienClipName name = { .file = cJSON_GetStringValue(get(event, "motion")) };
  MienClip *listed = mien_clip_library_find_clip(player->package->clip_library, &name);
  g_autoptr(MienClip) clip =
      mien_clip_with_fades(listed, seconds(event, "fade_in"), seconds(event, "fade_out"));
  double now = seconds(event, "time_ms");

  mien_layers_play(player->layers, MIEN_TRACK_GESTURE,
                   &(MienPlayback){ .clips = &clip, .clip_count = 1 }, now, FALSE);
  player->motion = listed;
  player->calm_from = MAX(player->calm_from, now + MAX(clip->fade_in, clip->fade_out));
  player->calm_until = now + clip->duration - clip->fade_out;
}

static void
start_expression(Player *player, const cJSON *event)
{
  MienExpression *expression = mien_clip_library_find_expression(
      player->package->clip_library, cJSON_GetStringValue(get(event, "expression")));
  MienPlayback playback = { .expression = expression,
                            .fade_in = expression->fade_in,
                            .fade_out = expression->fade_out };
  double now = seconds(event, "time_ms");

  mien_layers_play(player->layers, MIEN_TRACK_EXPRESSION, &playback, now, FALSE);
  player->calm_from = MAX(player->calm_from, now + MAX(playback.fade_in, playback.fade_out));
}

static gboolean
drives(const MienClip *clip, const char *id)
{
  for (guint i = 0; i < clip->curves->len; i++) {
    if (g_str_equal(g_array_index(clip->curves, MienCurve, i).id, id))
      return TRUE;
  }
  return FALSE;
}

/* Returns how many values it compared. */
static guint
compare_sample(const Player *player, const MienBody *body, const cJSON *sample)
{
  g_autofree double *values = g_new(double, body->parameter_count);
  double now = seconds(sample, "time_ms");
  const cJSON *expected;
  guint compared = 0;
  guint index = 0;

  if (!player->motion || now < player->calm_from || now > player->calm_until)
    return 0;
  for (guint i = 0; i < body->parameter_count; i++)
    values[i] = body->parameters[i].initial;
  mien_layers_apply(player->layers, now, FALSE, values);
  cJSON_ArrayForEach (expected, get(sample, "parameters")) {
    const char *id = body->parameters[index].id;

    if (drives(player->motion, id)) {
      cr_expect_float_eq(values[index], expected->valuedouble, 1e-3, "%s: %s at %g s is %g, not %g",
                         player->package->name, id, now, values[index], expected->valuedouble);
      compared++;
    }
    index++;
  }
  return compared;
}

static void
compare_trace(const char *folder, const cJSON *trace)
{
  g_autoptr(MienPackage) package = NULL;
  const cJSON *event = get(trace, "events")->child;
  const cJSON *sample;
  guint compared = 0;

  assert_ok(package = mien_package_new_from_path(folder, &error));

  MienBody *body = mien_live2d_body_new(mien_asset_get_model(package->asset), package->display);
  Player player = { .package = package, .layers = mien_layers_new(body) };
  cJSON_ArrayForEach (sample, get(trace, "samples")) {
    for (; event && seconds(event, "time_ms") <= seconds(sample, "time_ms"); event = event->next)
      (get(event, "motion") ? start_motion : start_expression)(&player, event);
    compared += compare_sample(&player, body, sample);
  }
  cr_expect_gt(compared, 0, "%s", folder);
  cr_log_info("%s: %u values", package->name, compared);
  mien_layers_free(player.layers);
  body->klass->free(body);
}

Test(corpus, cubism_2_playback_matches_between_fades)
{
  const char *corpus = g_getenv("MIEN_CORPUS");
  g_autofree char *root = corpus ? g_build_filename(corpus, "cubism2", NULL) : NULL;
  g_autoptr(GDir) listing = NULL;

  if (!root)
    cr_skip_test("MIEN_CORPUS is not set");
  assert_ok(listing = g_dir_open(root, 0, &error));
  for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
    g_autofree char *path = g_build_filename(root, name, NULL);

    if (!g_str_has_suffix(name, SUFFIX))
      continue;

    g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, NULL);
    g_autoptr(cJSON) reference = mien_json_parse(bytes, name, NULL);
    path[strlen(path) - strlen(SUFFIX)] = '\0';
    if (cJSON_IsObject(get(reference, "playback")))
      compare_trace(path, get(reference, "playback"));
  }
}
