/* dotLottie 2: a zip of one Lottie animation, a manifest, and a state machine if it has states. */
#include <cJSON.h>
#include <string.h>

#include "base/zip-writer.h"
#include "formats/lottie.h"

#define ANIMATION_ID "mien"
#define MACHINE_ID "mien"
#define INPUT_NAME "state"
/* No state of Mien's can have this name, since those of users start with "custom.". */
#define GLOBAL_STATE_NAME "any"

/* Parts that only one state has are translucent in the middle of a blend, so that is passed
 * quickly. The easing is the control points of a cubic Bézier. */
#define BLEND_SECONDS 0.25
static const double BLEND_EASING[] = { 0.3, 0, 0.2, 1 };

typedef char JsonText;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonText, cJSON_free)

static JsonText *
print_and_delete(cJSON *json)
{
  JsonText *text = cJSON_PrintUnformatted(json);

  cJSON_Delete(json);
  return text;
}

static cJSON *
add_item(cJSON *array, const char *key, const char *value)
{
  cJSON *item = cJSON_CreateObject();

  cJSON_AddStringToObject(item, key, value);
  cJSON_AddItemToArray(array, item);
  return item;
}

static JsonText *
make_manifest(gboolean has_machine)
{
  cJSON *manifest = cJSON_CreateObject();

  cJSON_AddStringToObject(manifest, "version", "2");
  cJSON_AddStringToObject(manifest, "generator", "Mien");

  cJSON *initial = cJSON_AddObjectToObject(manifest, "initial");
  cJSON_AddStringToObject(initial, "animation", ANIMATION_ID);
  add_item(cJSON_AddArrayToObject(manifest, "animations"), "id", ANIMATION_ID);
  if (has_machine) {
    cJSON_AddStringToObject(initial, "stateMachine", MACHINE_ID);
    add_item(cJSON_AddArrayToObject(manifest, "stateMachines"), "id", MACHINE_ID);
  }
  return print_and_delete(manifest);
}

static void
add_playback_state(cJSON *states, const char *name)
{
  cJSON *state = add_item(states, "type", "PlaybackState");

  cJSON_AddStringToObject(state, "name", name);
  cJSON_AddStringToObject(state, "animation", ANIMATION_ID);
  cJSON_AddStringToObject(state, "segment", name);
  cJSON_AddTrueToObject(state, "loop");
  cJSON_AddTrueToObject(state, "autoplay");
  cJSON_AddArrayToObject(state, "transitions");
}

static void
add_transition(cJSON *transitions, const char *name)
{
  cJSON *transition = add_item(transitions, "type", "Tweened");
  cJSON *guard = add_item(cJSON_AddArrayToObject(transition, "guards"), "type", "String");

  cJSON_AddStringToObject(guard, "inputName", INPUT_NAME);
  cJSON_AddStringToObject(guard, "conditionType", "Equal");
  cJSON_AddStringToObject(guard, "compareTo", name);
  cJSON_AddStringToObject(transition, "toState", name);
  cJSON_AddNumberToObject(transition, "duration", BLEND_SECONDS);
  cJSON_AddItemToObject(transition, "easing",
                        cJSON_CreateDoubleArray(BLEND_EASING, G_N_ELEMENTS(BLEND_EASING)));
}

/* The transitions of a global state apply in every other, so each state needs only one. */
static JsonText *
make_machine(const MienFrames *frames)
{
  cJSON *machine = cJSON_CreateObject();
  cJSON *input = add_item(cJSON_AddArrayToObject(machine, "inputs"), "type", "String");
  cJSON *states = cJSON_AddArrayToObject(machine, "states");
  cJSON *global = add_item(states, "type", "GlobalState");
  cJSON *transitions = cJSON_AddArrayToObject(global, "transitions");

  cJSON_AddStringToObject(input, "name", INPUT_NAME);
  cJSON_AddStringToObject(global, "name", GLOBAL_STATE_NAME);
  for (guint i = 0; i < frames->marker_count; i++) {
    const MienMarker *marker = &frames->markers[i];

    if (!marker->is_state)
      continue;
    add_playback_state(states, marker->name);
    add_transition(transitions, marker->name);
    if (marker->is_initial) {
      cJSON_AddStringToObject(machine, "initial", marker->name);
      cJSON_AddStringToObject(input, "value", marker->name);
    }
  }
  return print_and_delete(machine);
}

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  gboolean has_machine = frames->marker_count > 0;
  g_autoptr(GString) animation = g_string_new(NULL);

  if (!mien_lottie_write(frames, animation, error))
    return FALSE;

  g_autoptr(JsonText) manifest = make_manifest(has_machine);
  g_autoptr(JsonText) machine = make_machine(frames);
  const MienZipFile files[] = {
    { "manifest.json", manifest, strlen(manifest) },
    { "a/" ANIMATION_ID ".json", animation->str, animation->len },
    { "s/" MACHINE_ID ".json", machine, strlen(machine) },
  };
  return mien_zip_write(files, G_N_ELEMENTS(files) - !has_machine, output, error);
}

const MienFileFormat mien_dotlottie_format = {
  .name = "dotlottie",
  .endings = { ".lottie" },
  .write_frames = write_frames,
  .has_markers = TRUE,
  .has_keyframes = TRUE,
};
