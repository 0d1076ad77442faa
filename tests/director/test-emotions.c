/* What a body is given for an emotion: its name, or an expression. */
#include "director/builtin.h"
#include "director/emotion.h"
#include "director/request.h"
#include "director/rig.h"

/* A director of a body with states of its own, which notes the emotion that it was last given. */
typedef struct {
  MienBody body;
  MienBodyClass klass;
  const char *given;
  MienLook *look;
  MienDirection direction;
  MienDirector *director;
} Actor;

static MienIdleMotion
note_emotion(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  Actor *actor = (Actor *)body;

  cr_assert(!direction->emotion || direction->emotion != actor->direction.emotion,
            "the host's string may not last");
  actor->given = direction->emotion;
  return (MienIdleMotion){ 0 };
}

static const MienState *
find_state(const char *name)
{
  return mien_table_find(&mien_states_table, name, NULL);
}

static Actor *
actor_new(const Rig *rig, const char *emotion)
{
  static const char *const ids[] = { "ParamAngleX", "ParamAngleY", "ParamMouthForm", NULL };
  g_autofree MienBody *plain = rig_body_new(ids);
  Actor *actor = g_new(Actor, 1);

  *actor = (Actor){ .body = *plain, .klass = *plain->klass, .look = mien_look_new(NULL) };
  actor->klass.direct = note_emotion;
  actor->body.klass = &actor->klass;
  actor->body.has_own_states = TRUE;
  actor->direction = (MienDirection){ .look = actor->look,
                                      .state = find_state("idle"),
                                      .emotion = g_intern_string(emotion) };
  actor->director = mien_director_new(&actor->body, &actor->direction);
  if (rig)
    mien_director_equip(actor->director, rig->profile, rig->clip_library);
  return actor;
}

static void
actor_free(Actor *actor)
{
  MienLook *look = actor->look;

  /* This frees the body, which is the actor. */
  mien_director_free(actor->director);
  mien_look_free(look);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Actor, actor_free)

/* The emotion that the body has been given, or "expression", or "nothing". */
static const char *
shown(Actor *actor)
{
  guint expressions =
      mien_mixer_count_playing(mien_director_mixer(actor->director), MIEN_TRACK_EXPRESSION);

  cr_assert(!actor->given || expressions == 0);
  if (actor->given)
    return actor->given;
  return expressions > 0 ? "expression" : "nothing";
}

static const char *
feel(Actor *actor, const char *state, const char *emotion)
{
  actor->direction.state = find_state(state);
  actor->direction.emotion = emotion;
  mien_director_direct(actor->director);
  return shown(actor);
}

static const char *
cue(Actor *actor, const char *word)
{
  assert_ok(mien_director_play_cue(actor->director, word, "none", &error));
  return shown(actor);
}

Test(emotions, each_has_a_name_for_one_body_and_a_standard_face_for_the_other)
{
  for (const char *const *name = mien_emotion_names + 1; *name; name++) {
    g_autoptr(Actor) actor = actor_new(NULL, *name);
    const GArray *modifiers = mien_builtin_expression(*name)->modifiers;

    cr_assert_str_eq(shown(actor), *name);
    cr_assert_str_eq(mien_emotion_for_word(*name), *name);
    cr_assert(g_strv_contains(mien_intent_names(MIEN_INTENT_PROCEDURAL), *name));
    for (guint i = 0; i < modifiers->len; i++) {
      const char *id = g_array_index(modifiers, MienModifier, i).id;

      cr_expect(g_str_has_prefix(id, "Param") && !g_str_has_prefix(id, "ParamMark"), "%s", id);
    }
  }
}

Test(emotions, an_emote_s_is_over_a_cue_s_and_that_over_the_host_s)
{
  g_autoptr(Actor) actor = actor_new(NULL, "custom.smug");

  cr_assert_str_eq(shown(actor), "nothing");
  cr_assert_str_eq(feel(actor, "sad", "neutral"), "nothing");
  cr_assert_str_eq(feel(actor, "working", "proud"), "proud");
  cr_assert_str_eq(cue(actor, "neutral"), "nothing");
  cr_assert_str_eq(cue(actor, "fun"), "excited");
  cr_assert_str_eq(cue(actor, "surprise"), "surprised");
  cr_assert_str_eq(cue(actor, "down"), "sleepy");
  mien_director_play_emote(actor->director, "fume", 0, NULL);
  cr_assert_str_eq(shown(actor), "angry");
  mien_director_advance(actor->director, 10 * SECOND);
  cr_assert_str_eq(shown(actor), "sleepy");
  mien_director_end_reply(actor->director);
  cr_assert_str_eq(shown(actor), "proud");
  mien_director_force_expression(actor->director, mien_builtin_expression("sad"));
  cr_assert_str_eq(shown(actor), "expression");
  mien_director_force_expression(actor->director, NULL);
  cr_assert_str_eq(shown(actor), "proud");
}

Test(emotions, a_profile_reaches_the_body_s_own_and_may_replace_them)
{
  g_auto(Rig) rig = rig_new();

  mien_profile_bind(rig.profile, "state.working")->emotion = g_strdup("angry");
  rig_bind_expression(&rig, "emotion.concerned", "ParamAngleX", 1);
  rig_bind_fallback(&rig, "emotion.scared", "procedural.scared");
  rig_bind_fallback(&rig, "emotion.happy", "emotion.love");
  rig_bind_fallback(&rig, "gesture.custom.nap", "procedural.sleepy");

  g_autoptr(Actor) actor = actor_new(&rig, NULL);
  cr_assert_str_eq(feel(actor, "searching", NULL), "angry");
  cr_assert_str_eq(feel(actor, "idle", "sad"), "expression");
  cr_assert_str_eq(feel(actor, "idle", "scared"), "scared");
  cr_assert_str_eq(feel(actor, "idle", "happy"), "love");
  cr_assert_str_eq(feel(actor, "idle", "love"), "love");
  mien_director_play_gesture(actor->director, "custom.nap", 0);
  mien_director_advance(actor->director, SECOND);
  cr_assert_str_eq(shown(actor), "sleepy");
  mien_director_advance(actor->director, 2 * SECOND);
  cr_assert_str_eq(shown(actor), "love");
}

Test(emotions, a_cue_prefers_an_expression_of_its_name_to_its_core_s_binding)
{
  g_auto(Rig) rig = rig_new();
  MienCapabilities capabilities = { &(MienBody){ 0 }, rig.profile, rig.clip_library };
  MienExpression *own = mien_builtin_expression("sad");
  MienCuePlan plan;

  rig_bind_expression(&rig, "emotion.concerned", "ParamAngleX", 1);
  mien_clip_library_add_expression(rig.clip_library, "F_SAD", "sad.exp3.json", own);
  assert_ok(mien_cue_plan(&capabilities, NULL, NULL, "sad", "none", 0, &plan, &error));
  cr_assert_eq(plan.mood.expression, own);
  mien_mood_clear(&plan.mood);

  rig_bind_fallback(&rig, "emotion.sad", "emotion.concerned");
  assert_ok(mien_cue_plan(&capabilities, NULL, NULL, "sad", "none", 0, &plan, &error));
  cr_assert(plan.mood.expression && plan.mood.expression != own);
  mien_mood_clear(&plan.mood);
}

Test(emotions, every_one_finds_an_emote_with_a_clip)
{
  for (const char *const *name = mien_emotion_names + 1; *name; name++) {
    MienEmote emote;

    assert_ok(mien_pack_set_choose(mien_pack_set_default(), *name, 0, &emote, &error));
    cr_expect_not_null(emote.clip, "%s", *name);
  }
}
