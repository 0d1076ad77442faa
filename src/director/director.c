#include "director/director.h"

#include "base/hash.h"
#include "director/request.h"

#define QUEUE_DEPTH 4

struct MienDirector {
  MienMixer *mixer;
  const MienDirection *direction;
  MienCapabilities capabilities;
  MienPackSet *packs; /* NULL for the built-in emotes alone, which are read when first needed */
  gint64 now;
  guint32 draws; /* how many seeded choices have been made */
  guint pokes;

  const MienState *state;
  gboolean rests;
  char *emotion;
  MienRequest *playing;
  gint64 ends_at;
  GQueue waiting; /* of MienRequest */
  GArray *endings;
  gboolean is_lip_synced;

  /* One mood shows: the first that there is of the forced one, the gesture's, the cue's, the
   * host's and the state's. */
  MienMood forced_mood, cue_mood, host_mood, state_mood;
  gboolean has_cue;
  /* What the mixer has been given of that. */
  MienExpression *shown_expression;
  const char *shown_emotion;
};

static const MienLipTuning *
lip_tuning(const MienDirector *director)
{
  static const MienLipTuning usual = MIEN_LIP_TUNING_DEFAULT;

  return director->capabilities.profile ? &director->capabilities.profile->lip_tuning : &usual;
}

static guint32
draw_seed(MienDirector *director)
{
  const char *key = mien_look_get_key(director->direction->look);

  return mien_hash_split(mien_hash_key("choice:", key ? key : ""), director->draws++);
}

static const MienMood *
choose_mood(const MienDirector *director)
{
  if (director->forced_mood.expression)
    return &director->forced_mood;
  if (director->playing && mien_mood_shows(&director->playing->mood))
    return &director->playing->mood;
  if (director->has_cue)
    return &director->cue_mood;
  if (director->emotion && !g_str_equal(director->emotion, "neutral"))
    return &director->host_mood;
  return mien_mood_shows(&director->state_mood) ? &director->state_mood : &director->host_mood;
}

/* The host's direction, with what the director has to add. */
static MienDirection
full_direction(const MienDirector *director)
{
  MienDirection direction = *director->direction;

  if (director->playing && director->playing->state)
    direction.state = director->playing->state;
  if (direction.state->stand_in && !director->capabilities.body->klass->can_act)
    direction.state = direction.state->stand_in;
  direction.emotion = director->shown_emotion;
  direction.is_lip_synced = director->is_lip_synced;
  return direction;
}

static void
show_expression(MienDirector *director, const MienMood *mood)
{
  MienPlayback playback = { .expression = mood->expression,
                            .fade_in = mood->fade_in,
                            .fade_out = mood->fade_out };

  if (mood->expression == director->shown_expression)
    return;
  g_clear_pointer(&director->shown_expression, mien_expression_unref);
  director->shown_expression = mood->expression ? mien_expression_ref(mood->expression) : NULL;
  mien_mixer_play(director->mixer, MIEN_TRACK_EXPRESSION, mood->expression ? &playback : NULL);
}

static void
update_mixer(MienDirector *director)
{
  const MienMood *mood = choose_mood(director);

  director->shown_emotion = mood->emotion;

  MienDirection direction = full_direction(director);
  mien_mixer_direct(director->mixer, &direction);
  show_expression(director, mood);
}

/* A new direction starts a transition, so the mixer gets one only if the emotion has changed. */
static void
show_mood(MienDirector *director)
{
  const MienMood *mood = choose_mood(director);

  if (mood->emotion != director->shown_emotion)
    update_mixer(director);
  else
    show_expression(director, mood);
}

static gboolean
should_rest(const MienDirector *director)
{
  const MienSettings *settings = &director->direction->settings;

  return settings->resting || (!settings->breathing && g_str_equal(director->state->core, "idle"));
}

static void
resolve_state(MienDirector *director)
{
  director->rests = should_rest(director);
  mien_mood_clear(&director->state_mood);
  /* A body that needs no clips can skip the search. */
  if (director->capabilities.body->has_own_states && !director->capabilities.profile &&
      !director->packs && !director->state->stand_in) {
    mien_mixer_play(director->mixer, MIEN_TRACK_STATE, NULL);
    return;
  }
  director->state_mood = mien_play_state(&director->capabilities, director->packs, director->state,
                                         director->rests, draw_seed(director), director->mixer);
}

static void
resolve_emotion(MienDirector *director)
{
  mien_mood_clear(&director->host_mood);
  if (director->emotion || director->capabilities.profile)
    director->host_mood = mien_mood_for_emotion(&director->capabilities,
                                                director->emotion ? director->emotion : "neutral");
}

static void
report_end(MienDirector *director, MienRequest *request, gboolean is_complete)
{
  MienEnding ending = { g_steal_pointer(&request->name), is_complete };

  g_array_append_val(director->endings, ending);
  mien_request_free(request);
}

/* Takes the request, which may be NULL, in place of what is playing. */
static void
switch_to(MienDirector *director, MienRequest *request, gboolean has_completed)
{
  MienPlayback playback = { .clips = request ? &request->clip : NULL,
                            .clip_count = 1,
                            .tempo = request ? request->tempo : 1 };

  if (director->playing)
    report_end(director, director->playing, has_completed);
  director->playing = request;
  director->ends_at =
      request ? mien_time_after(director->now, mien_request_duration(request)) : MIEN_NEVER;
  mien_mixer_play(director->mixer, MIEN_TRACK_GESTURE, request && request->clip ? &playback : NULL);
  update_mixer(director);
}

static void
drop_queue_below(MienDirector *director, int priority)
{
  for (guint left = director->waiting.length; left > 0; left--) {
    MienRequest *request = g_queue_pop_head(&director->waiting);

    if (request->priority < priority)
      report_end(director, request, FALSE);
    else
      g_queue_push_tail(&director->waiting, request);
  }
}

static void
stop_gestures(MienDirector *director)
{
  drop_queue_below(director, G_MAXINT);
  switch_to(director, NULL, FALSE);
}

static void
drop_cue(MienDirector *director)
{
  director->has_cue = FALSE;
  mien_mood_clear(&director->cue_mood);
}

static void
silence(MienDirector *director)
{
  if (director->is_lip_synced)
    mien_lip_sync_stop(mien_mixer_lip_sync(director->mixer), lip_tuning(director),
                       mien_mixer_seconds(director->mixer));
  director->is_lip_synced = FALSE;
}

static gboolean
is_waiting(const MienState *state)
{
  return state && g_str_equal(state->core, "waiting_user");
}

static void
enter_state(MienDirector *director, const MienState *state)
{
  gboolean interrupts = is_waiting(state) && !is_waiting(director->state);

  MIEN_ENTRY_SET(director->state, state);
  resolve_state(director);
  if (interrupts || mien_lip_sync_is_silent(mien_mixer_lip_sync(director->mixer),
                                            mien_mixer_seconds(director->mixer)))
    silence(director);
  if (!interrupts)
    return;

  drop_cue(director);
  drop_queue_below(director, MIEN_PRIORITY_CRITICAL);
  if (director->playing && director->playing->priority < MIEN_PRIORITY_CRITICAL)
    switch_to(director, g_queue_pop_head(&director->waiting), FALSE);
}

static void
take_emotion(MienDirector *director)
{
  const char *emotion = director->direction->emotion;

  if (g_strcmp0(director->emotion, emotion) == 0)
    return;
  g_free(director->emotion);
  director->emotion = g_strdup(emotion);
  resolve_emotion(director);
}

void
mien_director_direct(MienDirector *director)
{
  const MienDirection *direction = director->direction;

  if (director->state != direction->state)
    enter_state(director, direction->state);
  else if (director->rests != should_rest(director))
    resolve_state(director);
  take_emotion(director);
  update_mixer(director);
}

MienDirector *
mien_director_new(MienBody *body, const MienDirection *direction)
{
  MienDirector *director = g_new(MienDirector, 1);

  *director = (MienDirector){ .direction = direction,
                              .capabilities.body = body,
                              .ends_at = MIEN_NEVER,
                              .endings = g_array_new(FALSE, FALSE, sizeof(MienEnding)) };

  MienDirection first = full_direction(director);
  director->mixer = mien_mixer_new(body, &first);
  mien_mixer_tune_lips(director->mixer, lip_tuning(director));
  enter_state(director, direction->state);
  take_emotion(director);
  show_mood(director);
  return director;
}

void
mien_director_free(MienDirector *director)
{
  MienEnding ending;

  while (mien_director_take_ending(director, &ending))
    g_free(ending.name);
  g_array_unref(director->endings);
  g_queue_clear_full(&director->waiting, (GDestroyNotify)mien_request_free);
  g_clear_pointer(&director->playing, mien_request_free);
  mien_mood_clear(&director->forced_mood);
  mien_mood_clear(&director->cue_mood);
  mien_mood_clear(&director->host_mood);
  mien_mood_clear(&director->state_mood);
  g_clear_pointer(&director->shown_expression, mien_expression_unref);
  mien_mixer_free(director->mixer);
  g_clear_pointer(&director->capabilities.profile, mien_profile_unref);
  g_clear_pointer(&director->capabilities.clip_library, mien_clip_library_unref);
  g_clear_pointer(&director->packs, mien_pack_set_unref);
  mien_entry_unref(director->state);
  g_free(director->emotion);
  g_free(director);
}

MienMixer *
mien_director_mixer(MienDirector *director)
{
  return director->mixer;
}

const MienCapabilities *
mien_director_capabilities(const MienDirector *director)
{
  return &director->capabilities;
}

const MienPackSet *
mien_director_packs(const MienDirector *director)
{
  return director->packs ? director->packs : mien_pack_set_default();
}

void
mien_director_equip(MienDirector *director, MienProfile *profile, MienClipLibrary *clip_library)
{
  MienCapabilities *capabilities = &director->capabilities;

  if (profile == capabilities->profile && clip_library == capabilities->clip_library)
    return;

  mien_mood_clear(&director->forced_mood);
  drop_cue(director);
  stop_gestures(director);

  /* The old ones are let go last, since the new ones may be the same. */
  G_GNUC_UNUSED g_autoptr(MienProfile) old_profile = g_steal_pointer(&capabilities->profile);
  G_GNUC_UNUSED g_autoptr(MienClipLibrary) old_clip_library =
      g_steal_pointer(&capabilities->clip_library);
  capabilities->profile = profile ? mien_profile_ref(profile) : NULL;
  capabilities->clip_library = clip_library ? mien_clip_library_ref(clip_library) : NULL;
  mien_mixer_tune_lips(director->mixer, lip_tuning(director));
  resolve_state(director);
  resolve_emotion(director);
  show_mood(director);
}

void
mien_director_set_body(MienDirector *director, MienBody *body)
{
  MienMixer *last = director->mixer;

  drop_cue(director);
  stop_gestures(director);
  director->is_lip_synced = FALSE;
  director->shown_emotion = NULL;
  g_clear_pointer(&director->shown_expression, mien_expression_unref);
  director->capabilities.body = body;

  MienDirection first = full_direction(director);
  director->mixer = mien_mixer_new_after(last, body, &first);
  mien_mixer_free(last);

  mien_mixer_tune_lips(director->mixer, lip_tuning(director));
  resolve_state(director);
  resolve_emotion(director);
  show_mood(director);
}

void
mien_director_set_packs(MienDirector *director, MienPackSet *packs)
{
  if (packs == director->packs)
    return;
  g_clear_pointer(&director->packs, mien_pack_set_unref);
  director->packs = packs ? mien_pack_set_ref(packs) : NULL;
  resolve_state(director);
  show_mood(director);
}

void
mien_director_imitate(MienDirector *director, const MienDirector *model)
{
  mien_director_equip(director, model->capabilities.profile, model->capabilities.clip_library);
  mien_director_set_packs(director, model->packs);
  mien_director_force_expression(director, model->forced_mood.expression);
  for (guint i = 0; i < director->capabilities.body->parameter_count; i++)
    mien_mixer_override(director->mixer, i, mien_mixer_overridden(model->mixer, i));
}

void
mien_director_force_expression(MienDirector *director, MienExpression *expression)
{
  MienMood mood = mien_mood_new(expression, NULL);

  mien_mood_clear(&director->forced_mood);
  director->forced_mood = mood;
  show_mood(director);
}

gboolean
mien_director_is_plain(const MienDirector *director)
{
  return director->capabilities.body->has_own_states && !director->capabilities.profile &&
         !director->capabilities.clip_library && !director->packs && !director->playing &&
         !director->has_cue && !director->is_lip_synced;
}

void
mien_director_settle(MienDirector *director, gboolean stops_gestures)
{
  if (stops_gestures)
    stop_gestures(director);

  MienDirection direction = full_direction(director);
  mien_mixer_settle(director->mixer, &direction);
}

static gboolean
outranks_state(const MienDirector *director, int priority)
{
  const char *core = director->state->core;
  g_autofree char *intent =
      mien_profile_state_intent(director->capabilities.profile, director->state);
  const MienBinding *own = mien_profile_find(director->capabilities.profile, intent);

  if (own && !own->is_interruptible)
    return priority >= MIEN_PRIORITY_CRITICAL;
  if (own && own->priority > 0)
    return priority >= own->priority;
  return priority >= (g_str_equal(core, "idle") ? MIEN_PRIORITY_IDLE : MIEN_PRIORITY_STATE);
}

static gboolean
wins(const MienDirector *director, int priority)
{
  const MienRequest *playing = director->playing;

  return outranks_state(director, priority) &&
         (!playing ||
          priority >= (playing->is_interruptible ? playing->priority : MIEN_PRIORITY_CRITICAL));
}

static int
compare_priorities(gconstpointer waiting, gconstpointer arriving, gpointer unused)
{
  return ((const MienRequest *)waiting)->priority >= ((const MienRequest *)arriving)->priority ? -1
                                                                                               : 1;
}

/* Takes the request. */
static MienOutcome
compete(MienDirector *director, MienRequest *request)
{
  if (!wins(director, request->priority)) {
    mien_request_free(request);
    return MIEN_OUTCOME_LOST;
  }
  /* One with nothing to show does not interrupt what is playing. */
  if (director->playing && mien_request_duration(request) == 0)
    report_end(director, request, TRUE);
  else
    switch_to(director, request, FALSE);
  return MIEN_OUTCOME_PLAYING;
}

MienOutcome
mien_director_play_gesture(MienDirector *director, const char *name, int priority)
{
  return compete(director, mien_request_new_gesture(&director->capabilities, director->direction,
                                                    name, priority, draw_seed(director)));
}

MienOutcome
mien_director_play_clip(MienDirector *director, const char *name, MienClip *clip, int priority)
{
  return compete(director, mien_request_new(name, priority, clip));
}

MienOutcome
mien_director_play_emote(MienDirector *director, const char *word, int priority, GError **error)
{
  const MienRequest *playing = director->playing;
  MienEmote emote;

  if (!mien_pack_set_choose(mien_director_packs(director), word, draw_seed(director), &emote,
                            error))
    return MIEN_OUTCOME_ERROR;

  MienRequest *request = mien_request_new_emote(&director->capabilities, &emote, priority);
  gboolean follows_an_emote =
      playing && playing->is_emote && playing->priority == request->priority;
  if (!playing || (!follows_an_emote && wins(director, request->priority)))
    return compete(director, request);
  if (director->waiting.length >= QUEUE_DEPTH || !outranks_state(director, request->priority)) {
    mien_request_free(request);
    return MIEN_OUTCOME_LOST;
  }
  g_queue_insert_sorted(&director->waiting, request, compare_priorities, NULL);
  return MIEN_OUTCOME_QUEUED;
}

MienOutcome
mien_director_play_cue(MienDirector *director, const char *expression, const char *motion,
                       GError **error)
{
  MienCuePlan plan;

  if (!mien_cue_plan(&director->capabilities, director->direction, mien_director_packs(director),
                     expression, motion, draw_seed(director), &plan, error))
    return MIEN_OUTCOME_ERROR;

  if (director->playing && director->playing->priority >= MIEN_PRIORITY_CRITICAL) {
    mien_mood_clear(&plan.mood);
    g_clear_pointer(&plan.motion, mien_request_free);
    return MIEN_OUTCOME_LOST;
  }

  /* The expression lies beneath a gesture's own, so only the motion has to compete. */
  drop_cue(director);
  director->cue_mood = plan.mood;
  director->has_cue = TRUE;

  MienOutcome outcome = plan.motion ? compete(director, plan.motion) : MIEN_OUTCOME_PLAYING;
  show_mood(director);
  return outcome;
}

MienOutcome
mien_director_poke(MienDirector *director)
{
  const MienPackSet *packs = mien_director_packs(director);
  MienEmote emote;

  if (!wins(director, MIEN_PRIORITY_INTERACTION) || packs->emotes->len == 0)
    return MIEN_OUTCOME_LOST;

  const MienEmote *next = packs->emotes->pdata[director->pokes++ % packs->emotes->len];
  mien_pack_set_choose(packs, next->name, 0, &emote, NULL);
  return compete(
      director, mien_request_new_emote(&director->capabilities, &emote, MIEN_PRIORITY_INTERACTION));
}

void
mien_director_end_reply(MienDirector *director)
{
  drop_cue(director);
  show_mood(director);
}

gboolean
mien_director_has_cue(const MienDirector *director)
{
  return director->has_cue;
}

const char *
mien_director_gesture(const MienDirector *director)
{
  return director->playing ? director->playing->name : NULL;
}

static gboolean
begin_speech(MienDirector *director)
{
  if (!director->is_lip_synced && lip_tuning(director)->is_enabled) {
    director->is_lip_synced = TRUE;
    update_mixer(director);
  }
  return director->is_lip_synced;
}

void
mien_director_set_speech_level(MienDirector *director, double level)
{
  if (begin_speech(director))
    mien_lip_sync_set_level(mien_mixer_lip_sync(director->mixer), lip_tuning(director), level,
                            mien_mixer_seconds(director->mixer));
}

void
mien_director_queue_speech(MienDirector *director, const float *samples, gsize count,
                           guint channels, guint rate)
{
  if (begin_speech(director))
    mien_lip_sync_add_audio(mien_mixer_lip_sync(director->mixer), lip_tuning(director), samples,
                            count, channels, rate, mien_mixer_seconds(director->mixer));
}

void
mien_director_queue_viseme(MienDirector *director, MienViseme viseme, double seconds)
{
  if (begin_speech(director))
    mien_lip_sync_add_viseme(mien_mixer_lip_sync(director->mixer), lip_tuning(director), viseme,
                             seconds, mien_mixer_seconds(director->mixer));
}

void
mien_director_say(MienDirector *director, const char *text)
{
  if (begin_speech(director))
    mien_lip_sync_add_text(mien_mixer_lip_sync(director->mixer), lip_tuning(director), text,
                           mien_mixer_seconds(director->mixer));
}

void
mien_director_stop_speech(MienDirector *director)
{
  silence(director);
  update_mixer(director);
}

void
mien_director_advance(MienDirector *director, gint64 time)
{
  while (director->ends_at <= time) {
    director->now = director->ends_at;
    mien_mixer_advance(director->mixer, director->now);
    switch_to(director, g_queue_pop_head(&director->waiting), TRUE);
  }
  director->now = time;
  mien_mixer_advance(director->mixer, time);
}

gint64
mien_director_next_deadline(const MienDirector *director)
{
  return director->ends_at;
}

gboolean
mien_director_take_ending(MienDirector *director, MienEnding *ending)
{
  if (director->endings->len == 0)
    return FALSE;
  *ending = g_array_index(director->endings, MienEnding, 0);
  g_array_remove_index(director->endings, 0);
  return TRUE;
}
