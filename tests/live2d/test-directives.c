/* Directives, from a reply to the pixels, on the model that fixtures/live2d/make-tess.py writes. */
#include <cJSON.h>

#include "support/support.h"

#define TESS BUILD_ROOT "/tests/live2d/tess"
#define MILLISECOND (SECOND / 1000)
#define FRAME (SECOND / 30)

/* At this size, a step of a gauge and a pair of arms cover so many pixels. */
#define SIDE 300
#define STEP_AREA 100
#define ARMS_AREA 1200

typedef struct {
  const char *name;
  gint64 milliseconds;
  const char *arms;
} Clip;

/* These two are in the order that the gauges count. */
static const Clip CLIPS[] = {
  { "none", 0, "A" },
  { "I_ANGRY", 3533, "C" },
  { "I_ANGRY_S", 3200, "C" },
  { "I_ANGRY_W", 3900, "C" },
  { "I_FUN", 3833, "B" },
  { "I_FUN_S", 3466, "B" },
  { "I_FUN_W", 4233, "B" },
  { "I_SAD", 3300, "A" },
  { "I_SAD_S", 2966, "A" },
  { "I_SAD_W", 3633, "A" },
  { "I_SURPRISE", 3000, "C" },
  { "I_SURPRISE_S", 2733, "C" },
  { "I_SURPRISE_W", 3300, "C" },
  { "IDLING_01", 10633, "A" },
  { "IDLING_02", 10633, "A" },
  { "IDLING_03", 10633, "A" },
};
static const char *const EXPRESSIONS[] = { "F_NOMAL", "F_ANGRY", "F_DOWN",
                                           "F_FUN",   "F_SAD",   "F_SURPRISE" };

typedef struct {
  MienCharacter *character;
  gint64 now;
} Show;

typedef struct {
  const Clip *clip;
  const char *expression;
  char arms[4]; /* the letter of each set that shows at all, in lower case unless it is whole */
} Observed;

static void
show_clear(Show *show)
{
  g_clear_object(&show->character);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Show, show_clear)

static Show
show_open(const char *path)
{
  g_autoptr(MienPackage) package = NULL;
  Show show = { support_character(""), 0 };

  assert_ok(package = mien_package_new_from_path(path, &error));
  assert_ok(mien_character_set_package(show.character, package, &error));
  mien_character_set_framing(show.character, MIEN_FRAMING_WHOLE);
  mien_character_advance(show.character, 0);
  return show;
}

static void
run_to(Show *show, gint64 time)
{
  while (show->now < time) {
    show->now = MIN(show->now + FRAME, time);
    mien_character_advance(show->character, show->now);
  }
}

static void
play_cue(MienCharacter *character, const char *expression, const char *motion)
{
  assert_ok(mien_character_play_cue(character, expression, motion, &error) == MIEN_OUTCOME_PLAYING);
}

/* A byte at a time, as a reply may come. */
static void
say(Show *show, const char *cue)
{
  g_autoptr(MienDirectiveFilter) filter = mien_directive_filter_new();
  g_autofree char *reply = g_strdup_printf("Well. <!--live2d:%s-->Look at that!", cue);

  g_signal_connect_swapped(filter, "cue", G_CALLBACK(play_cue), show->character);
  for (const char *at = reply; *at; at++)
    mien_directive_filter_feed(filter, at, 1);
  mien_directive_filter_finish(filter);
}

/* The pixels that are of a pure color, weighed by how opaque they are. */
static guint
measure(const guint32 *pixels, guint32 color)
{
  guint sum = 0;

  for (guint i = 0; i < SIDE * SIDE; i++) {
    guint32 alpha = pixels[i] >> 24;

    if ((pixels[i] & 0xffffff) == color / 255 * alpha)
      sum += alpha;
  }
  return (sum + 254) / 255;
}

static guint
read_gauge(const guint32 *pixels, guint32 color, gsize count)
{
  guint steps = (measure(pixels, color) + STEP_AREA / 2) / STEP_AREA;

  cr_assert_lt(steps, count);
  return steps;
}

static Observed
look(const Show *show)
{
  g_autofree guint32 *pixels = g_new(guint32, (gsize)SIDE * SIDE);

  mien_character_draw_pixels(show->character, pixels, SIDE, SIDE * sizeof *pixels, 1);

  Observed observed = {
    .clip = &CLIPS[read_gauge(pixels, 0xff00ff, G_N_ELEMENTS(CLIPS))],
    .expression = EXPRESSIONS[read_gauge(pixels, 0x00ffff, G_N_ELEMENTS(EXPRESSIONS))],
  };
  for (guint set = 0, shown = 0; set < 3; set++) {
    guint area = measure(pixels, 0xff0000U >> (8 * set));

    if (area > 0)
      observed.arms[shown++] = (area == ARMS_AREA ? "ABC" : "abc")[set];
  }
  return observed;
}

/* It looks when the fades in are over and no fade out has begun. */
static void
check_cue(Show *show, const char *cue, const char *clip, const char *expression)
{
  gint64 start = show->now;

  say(show, cue);
  run_to(show, start + 1500 * MILLISECOND);

  Observed observed = look(show);
  cr_assert_str_eq(observed.clip->name, clip, "%s plays %s", cue, observed.clip->name);
  cr_assert_str_eq(observed.expression, expression, "%s shows %s", cue, observed.expression);
  cr_assert_str_eq(observed.arms, observed.clip->arms, "%s has the arms %s", cue, observed.arms);

  run_to(show, start + (observed.clip->milliseconds - 5) * MILLISECOND);
  cr_assert_not_null(mien_character_get_gesture(show->character), "%s ends early", cue);
  run_to(show, start + (observed.clip->milliseconds + 5) * MILLISECOND);
  cr_assert_null(mien_character_get_gesture(show->character), "%s ends late", cue);
}

static cJSON *
scan_tess(void)
{
  g_autoptr(MienScan) scan = mien_scan_new_from_path(TESS);
  g_autofree char *json = mien_scan_to_json(scan);

  cr_assert_eq(mien_findings_get_length(mien_scan_get_findings(scan)), 0, "%s", json);
  return cJSON_Parse(json);
}

Test(live2d_directives, each_word_and_speed_plays_its_file_with_its_expression)
{
  static const char *const WORDS[] = { "angry", "fun", "sad", "surprise" };
  static const char *const SPEEDS[][2] = { { "fast", "_S" }, { "normal", "" }, { "slow", "_W" } };
  g_auto(Show) show = show_open(TESS);

  for (gsize speed = 0; speed < G_N_ELEMENTS(SPEEDS); speed++) {
    for (gsize word = 0; word < G_N_ELEMENTS(WORDS); word++) {
      g_autofree char *upper = g_ascii_strup(WORDS[word], -1);
      g_autofree char *cue = g_strconcat(WORDS[word], ":", SPEEDS[speed][0], NULL);
      g_autofree char *clip = g_strconcat("I_", upper, SPEEDS[speed][1], NULL);
      g_autofree char *expression = g_strconcat("F_", upper, NULL);

      check_cue(&show, cue, clip, expression);
    }
  }
}

Test(live2d_directives, an_emotion_finds_the_files_of_its_other_word)
{
  g_auto(Show) show = show_open(TESS);

  check_cue(&show, "surprised:fast", "I_SURPRISE_S", "F_SURPRISE");
  check_cue(&show, "excited:slow", "I_FUN_W", "F_FUN");
  check_cue(&show, "sleepy:idle-1", "IDLING_01", "F_DOWN");
}

Test(live2d_directives, a_face_alone_starts_no_clip)
{
  static const char *const CUES[][2] = {
    { "down:fast", "F_DOWN" },   { "neutral:fast", "F_NOMAL" },
    { "down:normal", "F_DOWN" }, { "neutral:normal", "F_NOMAL" },
    { "down:slow", "F_DOWN" },   { "neutral:slow", "F_NOMAL" },
    { "angry", "F_ANGRY" },      { "surprise:none", "F_SURPRISE" },
  };

  g_auto(Show) show = show_open(TESS);

  for (gsize i = 0; i < G_N_ELEMENTS(CUES); i++) {
    say(&show, CUES[i][0]);
    run_to(&show, show.now + SECOND);

    Observed observed = look(&show);
    cr_assert_str_eq(observed.expression, CUES[i][1], "%s shows %s", CUES[i][0],
                     observed.expression);
    cr_assert_str_eq(observed.clip->name, "IDLING_01", "%s plays %s", CUES[i][0],
                     observed.clip->name);
    cr_assert_null(mien_character_get_gesture(show.character), "%s", CUES[i][0]);
  }
}

Test(live2d_directives, idle_clips_go_by_number_with_any_expression)
{
  g_auto(Show) show = show_open(TESS);

  check_cue(&show, "fun:idle-3", "IDLING_03", "F_FUN");
  check_cue(&show, "down:idle-1", "IDLING_01", "F_DOWN");
  check_cue(&show, "neutral:idle-2", "IDLING_02", "F_NOMAL");
}

Test(live2d_directives, the_arms_go_back_after_a_clip_and_the_face_after_the_reply)
{
  g_auto(Show) show = show_open(TESS);

  cr_assert_str_eq(look(&show).arms, "A");
  check_cue(&show, "surprise:fast", "I_SURPRISE_S", "F_SURPRISE");
  run_to(&show, show.now + SECOND);

  Observed observed = look(&show);
  cr_assert_str_eq(observed.arms, "A");
  cr_assert_str_eq(observed.clip->name, "IDLING_01");
  cr_assert_str_eq(observed.expression, "F_SURPRISE");

  mien_character_end_reply(show.character);
  run_to(&show, show.now + SECOND);
  cr_assert_str_eq(look(&show).expression, "F_NOMAL");
}

Test(live2d_directives, a_clip_that_cuts_in_brings_its_own_arms)
{
  g_auto(Show) show = show_open(TESS);

  say(&show, "fun:slow");
  run_to(&show, SECOND);
  cr_assert_str_eq(look(&show).arms, "B");
  check_cue(&show, "angry:fast", "I_ANGRY_S", "F_ANGRY");
}

Test(live2d_directives, one_set_of_arms_shows_while_idle_clips_take_turns)
{
  g_auto(Show) show = show_open(TESS);

  for (; show.now < 35 * SECOND; run_to(&show, show.now + SECOND / 4))
    cr_assert_str_eq(look(&show).arms, "A", "at %" G_GINT64_FORMAT, show.now);
}

Test(live2d_directives, the_clip_that_only_passes_time_is_reported_and_never_suggested)
{
  cJSON *scan = scan_tess();
  const cJSON *group = cJSON_GetObjectItem(cJSON_GetObjectItem(scan, "motionGroups"), "");
  g_autofree char *suggested = cJSON_PrintUnformatted(cJSON_GetObjectItem(scan, "suggested"));
  const cJSON *clip;

  cr_assert_eq(cJSON_GetArraySize(group), 16);
  cJSON_ArrayForEach (clip, group) {
    const char *file = cJSON_GetStringValue(cJSON_GetObjectItem(clip, "file"));

    cr_assert_eq(cJSON_IsTrue(cJSON_GetObjectItem(clip, "movesNothing")),
                 g_str_equal(file, "mtn/REPEAT_01.mtn"), "%s", file);
  }
  cr_assert_not_null(strstr(suggested, "{\"group\":\"\",\"index\":14}"), "%s", suggested);
  cr_assert_null(strstr(suggested, "\"index\":15"), "%s", suggested);
  cJSON_Delete(scan);
}

Test(live2d_directives, both_manifests_are_one_model)
{
  static const char *const MANIFESTS[] = { TESS "/tess_01.model.json",
                                           TESS "/tess_01.model3.json" };
  g_auto(GStrv) models = NULL;

  assert_ok(models = mien_scan_find_models(TESS, NULL, &error));
  cr_assert_eq(g_strv_length(models), 1);
  for (gsize i = 0; i < G_N_ELEMENTS(MANIFESTS); i++) {
    g_auto(Show) show = show_open(MANIFESTS[i]);

    check_cue(&show, "surprise:fast", "I_SURPRISE_S", "F_SURPRISE");
  }
}

Test(live2d_directives, an_imported_package_needs_no_editing)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienScan) scan = mien_scan_new_from_path(TESS);

  assert_ok(mien_scan_save_package(scan, folder, &error));

  g_auto(Show) show = show_open(folder);
  check_cue(&show, "surprise:fast", "I_SURPRISE_S", "F_SURPRISE");
  check_cue(&show, "sad:idle-3", "IDLING_03", "F_SAD");
}
