#include "animation/states.h"

#include "animation/player.h"
#include "base/data.h"
#include "base/error.h"
#include "base/limit.h"
#include "base/maths.h"
#include "base/name.h"
#include "character/character.h"
#include "director/intent.h"

/* A hand that comes out swings past its place. One that goes away is soon out of sight. */
#define IN_SECONDS 0.44
#define OUT_SECONDS 0.32
/* Over this last part of a way, what its springs have left to do is taken out. */
#define LANDING_SECONDS 0.2
/* Of a way with nothing to ease. Players refuse a marker that starts and ends on one frame. */
#define LEAST_WAY_FRAMES 2
/* A cross-fade rests within this time. */
#define FADE_TIME G_USEC_PER_SEC

typedef enum {
  PART_IN,
  PART_LOOP,
  PART_OUT,
  PART_COUNT,
} Part;

static const char *const SUFFIXES[PART_COUNT] = { "-in", "", "-out" };

struct MienStatePlayer {
  MienCharacter *model;
  const GPtrArray *states;
  double fps;
  gint64 loop;
  GArray *markers;
  GStringChunk *names;

  MienCharacter *idle_model, *state_model;
  MienPlayer idle;  /* stays in its first frame */
  MienPlayer state; /* of the marker that was last asked for */
  gint64 state_time;
  MienCharacter *between; /* the last frame of a way that was asked for */
};

static gboolean
add_state(GPtrArray *states, MienCharacter *model, const char *name, GError **error)
{
  const MienState *state = mien_intent_find_state(mien_character_direction(model), name, error);

  if (!state)
    return FALSE;
  if (g_ptr_array_find(states, state, NULL))
    mien_entry_unref(state);
  else
    g_ptr_array_add(states, (gpointer)state);
  return TRUE;
}

/* Users' names may have hyphens, so `custom.sign-in` could be a state, or a way into one. */
static gboolean
check_marker_names(const GPtrArray *states, GError **error)
{
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < states->len * PART_COUNT; i++) {
    const MienState *state = states->pdata[i / PART_COUNT];
    g_autofree char *name = g_strconcat(state->name, SUFFIXES[i % PART_COUNT], NULL);

    if (!g_hash_table_add(taken, g_strdup(name)))
      return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                       "the state '%s' has the name of another's way in or out; spell it with '_' "
                       "for '-' where it is defined",
                       name);
  }
  return TRUE;
}

GPtrArray *
mien_states_find(MienCharacter *model, const char *const *names, GError **error)
{
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)mien_entry_unref);
  const MienDirector *director = mien_character_director(model);

  if (mien_director_gesture(director) || mien_director_has_cue(director)) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE,
              "a file of states cannot have a gesture, an emote or a motion, which plays once");
    return NULL;
  }
  for (; *names; names++) {
    const char *const alone[] = { *names, NULL };
    const char *const *name = mien_name_equal(*names, "core") ? mien_core_state_names : alone;

    for (; *name; name++) {
      if (!add_state(states, model, *name, error))
        return NULL;
    }
  }
  return check_marker_names(states, error) ? g_steal_pointer(&states) : NULL;
}

static gint64
to_time(double seconds)
{
  return llround(seconds * G_USEC_PER_SEC);
}

static const MienState *
state_of(MienCharacter *character)
{
  return mien_character_direction(character)->state;
}

static MienCharacter *
new_in_state(MienCharacter *model, const MienState *state)
{
  MienCharacter *character = mien_character_new_like(model, model);

  mien_character_take_state(character, state);
  return character;
}

static gboolean
has_eased_ways(const MienStatePlayer *player, const MienState *state)
{
  return state != state_of(player->idle_model) &&
         !mien_character_direction(player->model)->settings.reduced_motion;
}

static guint
count_way(const MienStatePlayer *player, const MienState *state, Part part)
{
  double seconds = part == PART_IN ? IN_SECONDS : OUT_SECONDS;

  if (!has_eased_ways(player, state))
    return LEAST_WAY_FRAMES;
  return MAX((guint)lround(seconds * player->fps), LEAST_WAY_FRAMES);
}

/* Returns how many frames they have in all. */
static guint64
add_markers(MienStatePlayer *player, guint loop_count)
{
  guint initial = 0;
  guint64 first = 0;

  for (guint i = 0; i < player->states->len; i++) {
    if (player->states->pdata[i] == state_of(player->model))
      initial = i;
  }
  for (guint i = 0; i < player->states->len; i++) {
    const MienState *state = player->states->pdata[i];

    for (Part part = 0; part < PART_COUNT; part++) {
      g_autofree char *name = g_strconcat(state->name, SUFFIXES[part], NULL);
      MienMarker marker = { .name = g_string_chunk_insert(player->names, name),
                            .first = (guint)first,
                            .count =
                                part == PART_LOOP ? loop_count : count_way(player, state, part),
                            .is_state = part == PART_LOOP,
                            .is_initial = part == PART_LOOP && i == initial };

      g_array_append_val(player->markers, marker);
      first += marker.count;
    }
  }
  return first;
}

MienStatePlayer *
mien_state_player_new(MienCharacter *model, const GPtrArray *states, MienFrames *frames,
                      GError **error)
{
  g_autoptr(MienStatePlayer) player = g_new(MienStatePlayer, 1);

  *player = (MienStatePlayer){
    .model = model,
    .states = states,
    .fps = frames->fps,
    .loop = to_time(frames->count / frames->fps),
    .markers = g_array_new(FALSE, FALSE, sizeof(MienMarker)),
    .names = g_string_chunk_new(MIEN_MAX_NAME_BYTES),
    .idle_model = new_in_state(model, mien_state_find(NULL, NULL, "idle", NULL)),
  };
  mien_player_init(&player->idle, player->idle_model, NULL, player->loop);

  guint64 count = add_markers(player, frames->count);
  if (count > MIEN_MAX_FRAMES) {
    mien_fail(error, MIEN_ERROR_LIMIT,
              "%" G_GUINT64_FORMAT " frames, for all the states, are over the limit of %d", count,
              MIEN_MAX_FRAMES);
    return NULL;
  }
  frames->count = (guint)count;
  frames->loops = TRUE;
  frames->markers = &g_array_index(player->markers, MienMarker, 0);
  frames->marker_count = player->markers->len;
  return g_steal_pointer(&player);
}

void
mien_state_player_free(MienStatePlayer *player)
{
  g_clear_object(&player->between);
  mien_player_clear(&player->state);
  mien_player_clear(&player->idle);
  g_clear_object(&player->state_model);
  g_object_unref(player->idle_model);
  g_string_chunk_free(player->names);
  g_array_unref(player->markers);
  g_free(player);
}

static MienCharacter *
seek_loop(MienStatePlayer *player, const MienState *state, gint64 time)
{
  if (!player->state_model || state_of(player->state_model) != state || time < player->state_time) {
    mien_player_clear(&player->state);
    g_clear_object(&player->state_model);
    player->state_model = new_in_state(player->model, state);
    mien_player_init(&player->state, player->state_model, NULL, player->loop);
  }
  mien_player_advance(&player->state, time);
  player->state_time = time;
  return player->state.character;
}

/* A character in which the props, signs and badges of one state have been giving way to those of
 * another for some time. It is at the end of a loop, where all that repeats is as in a still. */
static MienCharacter *
new_cross_faded(MienCharacter *from, const MienState *to, gint64 elapsed)
{
  MienCharacter *character = mien_character_new_like(from, from);

  mien_character_set_loop(character, FADE_TIME);
  mien_character_end_state_after(character, MIEN_NEVER);
  mien_character_advance(character, 0);
  mien_character_advance(character, FADE_TIME - elapsed);
  /* A kaomoji's sign changes at once, which must not be in the frame that ends a loop. */
  if (elapsed > 0)
    mien_character_take_state(character, to);
  mien_character_end_state_after(character, MIEN_NEVER);
  mien_character_advance(character, FADE_TIME);
  return character;
}

/* The change from one character's frame to another's, on the springs of any change of state. No
 * blink or move plays meanwhile, and the springs' tails are cut so that it ends exactly. */
static MienCharacter *
new_between(MienCharacter *from, MienCharacter *to, double seconds, double length)
{
  double landing = mien_smoothstep(length - LANDING_SECONDS, length, seconds);
  double faded = mien_lerp(seconds * G_USEC_PER_SEC, FADE_TIME, landing * landing);
  MienCharacter *character = new_cross_faded(from, state_of(to), llround(faded));
  MienMixer *mixer = mien_character_mixer(character);
  const MienBody *body = mien_mixer_body(mixer);
  const double *start = mien_mixer_values(mien_character_mixer(from));
  const double *end = mien_mixer_values(mien_character_mixer(to));
  double left[MIEN_PACE_COUNT];

  for (MienPace pace = 0; pace < MIEN_PACE_COUNT; pace++) {
    double sprung = fmax(seconds - mien_pace_delay(pace), 0);

    left[pace] =
        (1 - landing) * mien_spring_step(mien_pace_spring(pace), sprung).from_offset.offset;
  }
  for (guint i = 0; i < body->parameter_count; i++)
    mien_mixer_override(mixer, i, mien_lerp(end[i], start[i], left[body->parameters[i].pace]));
  return character;
}

MienCharacter *
mien_state_player_seek_in(MienStatePlayer *player, guint marker, guint offset)
{
  const MienState *state = player->states->pdata[marker / PART_COUNT];
  guint count = g_array_index(player->markers, MienMarker, marker).count;
  Part part = marker % PART_COUNT;

  if (part == PART_LOOP)
    return seek_loop(player, state, to_time(offset / player->fps));

  MienCharacter *still = seek_loop(player, state, 0);
  MienCharacter *from = part == PART_IN ? player->idle.character : still;
  MienCharacter *to = part == PART_IN ? still : player->idle.character;
  if (!has_eased_ways(player, state))
    return offset < count ? from : to;
  g_clear_object(&player->between);
  player->between = new_between(from, to, offset / player->fps, count / player->fps);
  return player->between;
}

MienCharacter *
mien_state_player_seek(MienStatePlayer *player, guint index)
{
  const MienMarker *markers = &g_array_index(player->markers, MienMarker, 0);
  guint marker = player->markers->len - 1;

  while (markers[marker].first > index)
    marker--;
  return mien_state_player_seek_in(player, marker, index - markers[marker].first);
}
