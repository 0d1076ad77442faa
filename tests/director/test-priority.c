#include "director/rig.h"
#include "face/state.h"
#include "support/shuffle.h"

#define BODY_X "ParamBodyAngleX"
#define BODY_Y "ParamBodyAngleY"
#define BODY_Z "ParamBodyAngleZ"

static MienOutcome
play(MienCharacter *character, const char *gesture, int priority)
{
  return mien_character_play_gesture(character, gesture, priority, NULL);
}

static void
log_end(MienCharacter *character, const char *name, gboolean is_complete, GString *log)
{
  g_string_append_printf(log, "%s%s ", name, is_complete ? "" : "(cut)");
}

static GString *
listen_to(MienCharacter *character)
{
  GString *log = g_string_new(NULL);

  g_signal_connect(character, "gesture-ended", G_CALLBACK(log_end), log);
  return log;
}

static double
value_at(MienCharacter *character, double seconds, const char *id)
{
  mien_character_advance(character, (gint64)(seconds * SECOND));
  return probe_parameter(character, id);
}

Test(priority, thinking_replaces_idle_at_once)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "state.idle", BODY_X, 3)->is_interruptible = FALSE;
  rig_bind_clip(&rig, "state.thinking", BODY_X, -5);

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  cr_assert_eq(value_at(character, 2.5, BODY_X), 3, "a state's clip loops");
  support_direct(character, "state=thinking");
  cr_assert_eq(value_at(character, 2.8, BODY_X), -5);
}

Test(priority, a_wave_plays_over_working_and_a_new_state_goes_on_beneath)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "state.working", BODY_X, 1);
  rig_bind_clip(&rig, "state.speaking", BODY_X, 2);
  rig_bind_clip(&rig, "gesture.wave", BODY_X, 9);

  g_autoptr(MienCharacter) character = rig_character(&rig, "state=working");
  g_autoptr(GString) log = listen_to(character);
  cr_assert_eq(play(character, "wave", 0), MIEN_OUTCOME_PLAYING);
  cr_assert_eq(mien_character_get_next_deadline(character), 2 * SECOND);
  cr_assert_eq(value_at(character, 0.5, BODY_X), 9);
  support_direct(character, "state=speaking");
  cr_assert_eq(value_at(character, 1.5, BODY_X), 9);
  cr_assert_str_eq(mien_character_get_gesture(character), "wave");
  cr_assert_eq(value_at(character, 60, BODY_X), 2);
  cr_assert_str_eq(log->str, "wave ");
  cr_assert_null(mien_character_get_gesture(character));
}

Test(priority, a_request_wins_over_a_lower_or_equal_one)
{
  g_autoptr(MienCharacter) character = support_character("state=working");
  g_autoptr(GString) log = listen_to(character);

  cr_assert_eq(play(character, "nod", 15), MIEN_OUTCOME_LOST, "the state is at 20");
  support_direct(character, "state=idle");
  cr_assert_eq(play(character, "nod", 15), MIEN_OUTCOME_PLAYING);
  cr_assert_eq(play(character, "wave", 0), MIEN_OUTCOME_PLAYING);
  cr_assert_eq(play(character, "nod", 29), MIEN_OUTCOME_LOST);
  cr_assert_eq(play(character, "celebrate", 30), MIEN_OUTCOME_PLAYING);
  cr_assert_str_eq(log->str, "nod(cut) wave(cut) ");
  assert_fails(mien_character_play_gesture(character, "nod", 101, &error), MIEN_ERROR_INVALID_VALUE,
               "priority");
}

Test(priority, a_profile_sets_priority_and_what_is_not_interruptible_yields_only_to_critical)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "gesture.wave", BODY_X, 1)->priority = 45;
  rig_bind_clip(&rig, "gesture.custom.Bow", BODY_X, 2)->is_interruptible = FALSE;

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  cr_assert_eq(play(character, "custom.bow", 0), MIEN_OUTCOME_PLAYING);
  cr_assert_eq(play(character, "nod", 99), MIEN_OUTCOME_LOST);
  cr_assert_eq(mien_character_poke(character), MIEN_OUTCOME_LOST);
  cr_assert_eq(play(character, "nod", MIEN_PRIORITY_CRITICAL), MIEN_OUTCOME_PLAYING);

  mien_character_settle(character);
  cr_assert_eq(play(character, "wave", 0), MIEN_OUTCOME_PLAYING);
  cr_assert_eq(mien_character_play_cue(character, "happy", "nod", NULL), MIEN_OUTCOME_LOST);
}

Test(priority, waiting_user_stops_speech_and_cues_and_working_follows_it)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "gesture.nod", BODY_X, 4)->is_interruptible = FALSE;
  rig_bind_clip(&rig, "state.working", BODY_Z, 7);
  rig_bind_expression(&rig, "emotion.happy", BODY_Y, 5);

  g_autoptr(MienCharacter) character = rig_character(&rig, "state=speaking");
  g_autoptr(GString) log = listen_to(character);
  assert_ok(mien_character_play_cue(character, "happy", "nod", &error));
  assert_ok(mien_character_set_speech_level(character, 0.5, &error));
  cr_assert(value_at(character, 0.5, BODY_X) == 4 && probe_parameter(character, BODY_Y) == 5);

  support_direct(character, "state=waiting_user");
  cr_assert_str_eq(log->str, "nod(cut) ");
  cr_assert(value_at(character, 1.5, BODY_X) == 0 && probe_parameter(character, BODY_Y) == 0);
  cr_assert_eq(probe_parameter(character, MIEN_ID_MOUTH_OPEN_Y), 0);
  cr_assert_eq(play(character, "wave", 0), MIEN_OUTCOME_PLAYING, "only its arrival is at 50");

  support_direct(character, "state=working");
  cr_assert_eq(value_at(character, 5, BODY_Z), 7);
}

Test(priority, nothing_plays_over_critical)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  mien_character_advance(character, 0);
  play(character, "wave", MIEN_PRIORITY_CRITICAL);
  support_direct(character, "state=waiting_user");
  cr_assert_eq(play(character, "nod", 99), MIEN_OUTCOME_LOST);
  cr_assert_eq(mien_character_poke(character), MIEN_OUTCOME_LOST);
  cr_assert_eq(mien_character_play_cue(character, "sad", NULL, NULL), MIEN_OUTCOME_LOST);
  cr_assert_str_eq(mien_character_get_gesture(character), "wave");
}

Test(priority, a_cue_keeps_its_expression_until_the_next_or_the_end_of_the_reply)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_expression(&rig, "emotion.happy", BODY_X, 1);
  rig_bind_expression(&rig, "emotion.annoyed", BODY_X, 2);
  rig_bind_expression(&rig, "emotion.focused", BODY_X, 3);
  rig_bind_clip(&rig, "state.working", BODY_Y, 1)->emotion = g_strdup("focused");

  g_autoptr(MienCharacter) character = rig_character(&rig, "emotion=happy");
  assert_ok(mien_character_play_cue(character, "annoyed", NULL, &error));
  support_direct(character, "state=working");
  cr_assert_eq(value_at(character, 30, BODY_X), 2);
  assert_ok(mien_character_play_cue(character, "neutral", "none", &error));
  cr_assert_eq(value_at(character, 31, BODY_X), 0);
  mien_character_end_reply(character);
  cr_assert_eq(value_at(character, 32, BODY_X), 1);
  support_direct(character, "emotion=neutral");
  cr_assert_eq(value_at(character, 33, BODY_X), 3, "and then the state's own");
  assert_fails(mien_character_play_cue(character, "hapy", NULL, &error), MIEN_ERROR_UNKNOWN_NAME,
               "'happy'");
}

Test(priority, a_cue_s_speed_picks_a_model_s_file_or_sets_the_tempo)
{
  g_auto(Rig) rig = rig_new();
  gint64 lengths[2];

  rig_add_clip(&rig, "", "mtn/I_ANGRY_S.mtn", BODY_X, 1);
  rig_add_clip(&rig, "", "mtn/I_ANGRY.mtn", BODY_X, 2);
  rig_add_clip(&rig, "", "mtn/I_ANGRY_W.mtn", BODY_X, 3);
  for (int i = 0; i < 3; i++)
    rig_bind_clip(&rig, "state.idle", BODY_Y, 4 + i);

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  for (int i = 0; i < 3; i++) {
    cr_assert_eq(value_at(character, 2 * i + 0.5, BODY_Y), 4 + i, "left alone, idles take turns");
    assert_ok(mien_character_play_cue(character, "angry",
                                      (const char *[]){ "fast", "normal", "slow" }[i], &error));
    cr_assert_eq(value_at(character, 2 * i + 1, BODY_X), i + 1);
    mien_character_end_reply(character);
  }
  assert_ok(mien_character_play_cue(character, "neutral", "idle-2", &error));
  cr_assert_eq(value_at(character, 6.5, BODY_Y), 5);

  for (int i = 0; i < 2; i++) {
    g_autoptr(MienCharacter) mark = mien_character_new(NULL);

    assert_ok(mien_character_play_cue(mark, "sad", i ? "slow" : "fast", &error));
    lengths[i] = mien_character_get_next_deadline(mark);
  }
  cr_assert_float_eq((double)lengths[1] / (double)lengths[0], 1.35 / 0.72, 0.01);
}

Test(priority, emotes_queue_four_deep_and_pokes_take_turns)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(GString) log = listen_to(character);
  const GPtrArray *emotes = mien_pack_set_default()->emotes;
  g_autoptr(GString) expected = g_string_new(NULL);

  mien_character_advance(character, 0);
  for (guint i = 0; i < 6; i++) {
    const char *name = ((const MienEmote *)emotes->pdata[i])->name;
    MienOutcome later = i < 5 ? MIEN_OUTCOME_QUEUED : MIEN_OUTCOME_LOST;

    cr_assert_eq(mien_character_play_emote(character, name, 0, NULL),
                 i == 0 ? MIEN_OUTCOME_PLAYING : later);
    if (i < 5)
      g_string_append_printf(expected, "%s ", name);
  }
  mien_character_advance(character, 100 * SECOND);
  cr_assert_str_eq(log->str, expected->str);

  for (guint i = 0; i <= emotes->len; i++) {
    cr_assert_eq(mien_character_poke(character), MIEN_OUTCOME_PLAYING);
    cr_assert_str_eq(mien_character_get_gesture(character),
                     ((const MienEmote *)emotes->pdata[i % emotes->len])->name);
  }
}

Test(priority, a_state_s_binding_may_raise_its_priority_or_forbid_interruption)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "state.idle", BODY_X, 1)->priority = 60;
  rig_bind_clip(&rig, "state.error", BODY_X, 2)->is_interruptible = FALSE;

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  cr_assert_eq(play(character, "nod", 59), MIEN_OUTCOME_LOST);
  cr_assert_eq(play(character, "nod", 60), MIEN_OUTCOME_PLAYING);
  support_direct(character, "state=error");
  cr_assert_eq(play(character, "nod", 99), MIEN_OUTCOME_LOST);
  cr_assert_eq(play(character, "nod", 100), MIEN_OUTCOME_PLAYING);
}

Test(priority, the_queue_goes_by_priority_and_a_critical_emote_outlasts_waiting_user)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(GString) log = listen_to(character);

  mien_character_advance(character, 0);
  mien_character_play_emote(character, "wink", 100, NULL);
  mien_character_play_emote(character, "bow", 30, NULL);
  mien_character_play_emote(character, "sigh", 90, NULL);
  mien_character_play_emote(character, "cry", 100, NULL);
  support_direct(character, "state=waiting_user");
  mien_character_advance(character, 60 * SECOND);
  cr_assert_str_eq(log->str, "sigh(cut) bow(cut) wink cry ");
}

Test(priority, a_gesture_that_the_body_lacks_cuts_nothing_short)
{
  g_autoptr(MienCharacter) character = support_character("gesture=wave");
  g_autoptr(GString) log = listen_to(character);

  cr_assert_eq(play(character, "custom.shrug", 0), MIEN_OUTCOME_PLAYING);
  cr_assert_str_eq(log->str, "custom.shrug ");
  cr_assert_str_eq(mien_character_get_gesture(character), "wave");
}

Test(priority, a_cue_s_expression_outlasts_a_gesture_that_beats_its_motion_but_not_its_package)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_expression(&rig, "emotion.happy", BODY_Z, 7);

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  play(character, "wave", MIEN_PRIORITY_INTERACTION);
  cr_assert_eq(mien_character_play_cue(character, "happy", "nod", NULL), MIEN_OUTCOME_LOST);
  cr_assert_eq(value_at(character, 10, BODY_Z), 7);
  play(character, "wave", MIEN_PRIORITY_CRITICAL);
  assert_ok(mien_character_set_package(character, NULL, &error));
  cr_assert_null(mien_character_get_gesture(character));
  cr_assert_eq(value_at(character, 20, BODY_Z), 0);
}

Test(priority, a_wrong_word_is_told_the_right_ones)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  assert_fails(mien_character_play_cue(character, "suprise", NULL, &error), MIEN_ERROR_UNKNOWN_NAME,
               "'surprise'?");
  assert_fails(mien_character_play_cue(character, "happy", "fastt", &error),
               MIEN_ERROR_UNKNOWN_NAME, "'fast'?");
  assert_fails(mien_character_play_emote(character, "nod", 0, &error), MIEN_ERROR_UNKNOWN_NAME,
               "is a gesture");
}

Test(priority, an_animation_replays_what_a_still_performs)
{
  g_autoptr(MienCharacter) model = mien_character_new(NULL);
  g_autoptr(MienCharacter) copy = mien_character_new(NULL);
  g_autoptr(GString) log = listen_to(copy);
  g_auto(Rig) rig = rig_new();

  rig_bind_expression(&rig, "emotion.concerned", "ParamMouthForm", -1);
  mien_character_equip(model, rig.profile, rig.clip_library);
  mien_character_equip(copy, rig.profile, rig.clip_library);
  support_direct(model, "gesture=wave state=waiting_user");
  support_direct(model, "emote=bow emote=cry");
  mien_character_play_cue(model, "sad", NULL, NULL);
  mien_character_replay(copy, model);
  mien_character_advance(copy, 0);
  cr_assert_lt(value_at(copy, 60, "ParamMouthForm"), -0.2);
  cr_assert_str_eq(log->str, "bow cry ");
}

static void
count_end(MienCharacter *character, const char *name, gboolean is_complete, int *open)
{
  (*open)--;
}

/* Returns whether it will have an end. */
static gboolean
make_request(Shuffle *shuffle, MienCharacter *character)
{
  static const char *const feelings[] = { "joy", "sad", "angry", "surprise" };
  int priority = g_rand_boolean(shuffle->rand) ? 0 : g_rand_int_range(shuffle->rand, 1, 11) * 10;
  const char *gesture = shuffle_name(shuffle, MIEN_KIND_GESTURE);
  const char *emotion = shuffle_name(shuffle, MIEN_KIND_EMOTION);

  switch (g_rand_int_range(shuffle->rand, 0, 7)) {
  case 0:
    return play(character, gesture, priority) == MIEN_OUTCOME_PLAYING;
  case 1:
    return mien_character_play_emote(character, feelings[g_rand_int_range(shuffle->rand, 0, 4)],
                                     priority, NULL) != MIEN_OUTCOME_LOST;
  case 2:
    return mien_character_play_cue(character, emotion, gesture, NULL) == MIEN_OUTCOME_PLAYING;
  case 3:
    return mien_character_poke(character) == MIEN_OUTCOME_PLAYING;
  case 4:
    mien_character_set_emotion(character, emotion, NULL);
    return FALSE;
  default:
    mien_character_set_state(character,
                             mien_core_state_names[g_rand_int_range(shuffle->rand, 0, 8)], NULL);
    return FALSE;
  }
}

Test(priority, any_requests_leave_one_of_each_without_a_jump_and_settle_in_the_last_state)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(30);
  g_auto(Rig) rig = rig_new();

  for (int i = 0; i < 8; i++) {
    g_autofree char *intent = mien_intent_join(MIEN_INTENT_STATE, mien_core_state_names[i]);

    rig_bind_clip(&rig, intent, BODY_X, i);
  }

  for (int run = 0; run < 30; run++) {
    g_autoptr(MienCharacter) character = rig_character(&rig, "");
    MienMixer *mixer = mien_character_mixer(character);
    gint64 now = 0;
    int open = 0;

    g_signal_connect(character, "gesture-ended", G_CALLBACK(count_end), &open);
    for (int round = 0; round < 60; round++) {
      mien_character_advance(character, now += g_rand_int_range(shuffle->rand, 1, SECOND));

      g_autoptr(GArray) before = probe_parameters(character);
      gboolean has_begun = make_request(shuffle, character);
      open += has_begun;
      for (MienTrack track = 0; track < MIEN_TRACK_COUNT; track++)
        cr_assert_leq(mien_mixer_count_playing(mixer, track), 1);
      for (guint i = 0; i < before->len; i++) {
        if (fabs(mien_mixer_values(mixer)[i] - g_array_index(before, double, i)) > 1e-4)
          cr_assert_fail("%s jumps", mien_mixer_body(mixer)->parameters[i].id);
      }
    }

    mien_character_end_reply(character);
    support_direct(character, "emotion=neutral");
    mien_character_advance(character, now + 60 * SECOND);
    cr_assert(open == 0 && mien_character_get_next_deadline(character) == MIEN_NEVER);
    cr_assert_str_eq(mien_core_state_names[lround(probe_parameter(character, BODY_X))],
                     mien_character_get_state(character));
  }
}

static GArray *
perform_at(int rate)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(31);
  g_autoptr(MienCharacter) character = support_character("key=a");

  for (int frame = 0; frame <= 20 * rate + rate / 3; frame++) {
    mien_character_advance(character, frame * SECOND / rate);
    if (frame % (2 * rate / 3) == 0)
      make_request(shuffle, character);
  }
  return probe_parameters(character);
}

Test(priority, the_frame_rate_does_not_matter)
{
  g_autoptr(GArray) slow = perform_at(3);
  g_autoptr(GArray) fast = perform_at(144);

  cr_assert_arr_eq(slow->data, fast->data, slow->len * sizeof(double));
}
