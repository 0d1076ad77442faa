#include "body.h"

#include <glib/gi18n.h>
#include <string.h>

const cJSON *
studio_body_get(StudioDocument *document, const char *capability)
{
  return studio_record_get(document->capabilities, capability);
}

static void
clip_clear(gpointer data)
{
  StudioClip *clip = data;

  g_free(clip->name);
  g_free(clip->title);
  g_free(clip->details);
}

static StudioClip
read_clip(const cJSON *group, const cJSON *entry)
{
  StudioClip clip = { group->string, studio_record_get_text(entry, "file"),
                      (int)studio_record_get_number(entry, "index", 0),
                      .duration = studio_record_get_number(entry, "duration", 0) };
  const char *label = *clip.group ? clip.group : _("Unnamed");
  g_autofree char *file_name = g_path_get_basename(clip.file);

  clip.name = g_strdup_printf("%s:%d", clip.group, clip.index);
  clip.title =
      group->child->next ? g_strdup_printf("%s %d", label, clip.index + 1) : g_strdup(label);
  /* Translators: a clip’s file name, and its length in seconds. */
  clip.details = g_strdup_printf(_("%s · %.1f s"), file_name, clip.duration);
  return clip;
}

GArray *
studio_body_list_clips(StudioDocument *document)
{
  GArray *clips = g_array_new(FALSE, FALSE, sizeof(StudioClip));

  g_array_set_clear_func(clips, clip_clear);
  STUDIO_FOREACH (group, studio_body_get(document, "motionGroups")) {
    STUDIO_FOREACH (entry, group) {
      StudioClip clip = read_clip(group, entry);

      g_array_append_val(clips, clip);
    }
  }
  return clips;
}

const char *
studio_body_explain_no_clips(void)
{
  return _("It has no clips. Put .motion3.json files in the avatar folder of its saved package, "
           "and they appear here.");
}

static gboolean
ends_with_path(const char *path, const char *tail)
{
  return g_str_has_suffix(path, tail) &&
         (strlen(path) == strlen(tail) || path[strlen(path) - strlen(tail) - 1] == '/');
}

/* A record may name a file from the package's folder, or from the model's. */
const StudioClip *
studio_body_find_clip(const GArray *clips, const cJSON *motion)
{
  const char *file = studio_record_get_text(motion, "file");
  const char *group = studio_record_get_text(motion, "group");
  int index = (int)studio_record_get_number(motion, "index", 0);

  for (guint i = 0; i < clips->len; i++) {
    const StudioClip *clip = &g_array_index(clips, StudioClip, i);

    if (file ? ends_with_path(clip->file, file) || ends_with_path(file, clip->file)
             : g_strcmp0(clip->group, group) == 0 && clip->index == index)
      return clip;
  }
  return NULL;
}

void
studio_body_play_clip(gpointer document, const char *name)
{
  mien_character_play_motion(STUDIO_DOCUMENT(document)->character, name, MIEN_PRIORITY_CRITICAL,
                             NULL);
}

void
studio_body_perform(gpointer document, const char *intent)
{
  MienCharacter *character = STUDIO_DOCUMENT(document)->character;
  const char *name = studio_intent_get_name(intent);

  mien_character_set_expression(character, NULL, NULL);
  if (studio_intent_is_a(intent, "state")) {
    /* Any other would hide the state's own face. */
    mien_character_set_emotion(character, "neutral", NULL);
    mien_character_set_state(character, name, NULL);
  } else if (studio_intent_is_a(intent, "emotion")) {
    mien_character_set_emotion(character, name, NULL);
  } else {
    mien_character_play_gesture(character, name, MIEN_PRIORITY_CRITICAL, NULL);
  }
}

static char *
name_playing(StudioDocument *document, const char *name)
{
  g_autoptr(GArray) clips = studio_body_list_clips(document);
  g_autofree char *gesture = g_strconcat("gesture.", name, NULL);

  for (guint i = 0; i < clips->len; i++) {
    if (g_str_equal(g_array_index(clips, StudioClip, i).name, name))
      return g_strdup(g_array_index(clips, StudioClip, i).title);
  }
  return g_strdup(studio_intent_get_label(gesture));
}

char *
studio_body_describe_performance(StudioDocument *document)
{
  MienCharacter *character = document->character;
  const char *playing = mien_character_get_gesture(character);
  g_autofree char *state = g_strconcat("state.", mien_character_get_state(character), NULL);
  g_autofree char *emotion = g_strconcat("emotion.", mien_character_get_emotion(character), NULL);
  g_autofree char *gesture = playing ? name_playing(document, playing) : NULL;

  return g_strjoin(" · ", studio_intent_get_label(state), studio_intent_get_label(emotion), gesture,
                   NULL);
}

/* But for two, Mien's own moves and faces are named after a gesture or an emotion. */
static const char *
label_procedural(const char *name)
{
  if (studio_is_same_name(name, "bounce"))
    return C_("gesture", "Bounce");
  if (studio_is_same_name(name, "look_down"))
    return C_("gesture", "Look down");

  const char *label = mien_gtk_get_label(MIEN_KIND_GESTURE, name);
  return g_str_equal(label, name) ? mien_gtk_get_label(MIEN_KIND_EMOTION, name) : label;
}

char *
studio_body_name_step(const char *step)
{
  const char *label = studio_intent_get_label(step);

  if (studio_intent_is_a(step, "state"))
    return g_strdup_printf(_("%s (state)"), label);
  if (studio_intent_is_a(step, "gesture"))
    return g_strdup_printf(_("%s (gesture)"), label);
  if (studio_intent_is_a(step, "emotion"))
    return g_strdup_printf(_("%s (emotion)"), label);
  /* Translators: a move or a face that needs no file, such as “Bounce”. */
  return g_strdup_printf(_("%s (made by Mien)"), label_procedural(label));
}

static char *
describe_clips(StudioDocument *document, const char *intent, const cJSON *binding)
{
  g_autoptr(GArray) clips = studio_body_list_clips(document);
  const char *selection = studio_record_get_text(binding, "selection");
  const StudioClip *first = NULL;
  guint count = 0;

  STUDIO_FOREACH (motion, studio_record_get(binding, "motions")) {
    const StudioClip *clip = studio_body_find_clip(clips, motion);

    first = first ? first : clip;
    count += clip != NULL;
  }
  if (count > 1 && !selection && g_str_equal(intent, "state.idle"))
    return g_strdup_printf(ngettext("%u clip, in turn", "%u clips, in turn", count), count);
  if (count > 1 && selection && studio_is_same_name(selection, "random"))
    return g_strdup_printf(ngettext("%u clip, at random", "%u clips, at random", count), count);
  if (count > 1 && selection && !studio_is_same_name(selection, "first"))
    return g_strdup_printf(ngettext("%u clip, by weight", "%u clips, by weight", count), count);
  return first ? g_strdup_printf(_("Clip “%s”"), first->title) : g_strdup(_("Its own clip"));
}

static char *
describe_own_binding(StudioDocument *document, const char *intent, const char *kind)
{
  const cJSON *record = document->record;
  g_autofree char *path = studio_record_locate(record, intent, NULL);
  const cJSON *binding = studio_record_get(record, path);
  int count = cJSON_GetArraySize(studio_record_get(binding, "motions"));
  const char *expression = studio_record_get_text(binding, "expression");

  if (g_str_equal(kind, "built-in"))
    return g_strdup(_("Built in"));
  if (expression && (count == 0 || studio_intent_is_a(intent, "emotion")))
    return g_strdup_printf(_("Expression “%s”"), expression);
  return describe_clips(document, intent, binding);
}

char *
studio_body_describe_answer(StudioDocument *document, const char *intent)
{
  g_autoptr(MienTrace) trace = mien_character_resolve(document->character, intent, NULL);
  guint length = trace ? mien_trace_get_length(trace) : 0;
  const char *kind = NULL;
  gboolean is_found = FALSE;
  const char *step = length > 0 ? mien_trace_get_step(trace, length - 1, &kind, &is_found) : NULL;

  if (!is_found)
    return g_strdup(studio_intent_is_a(intent, "emotion") ? _("The resting face")
                                                          : _("Nothing to play, so it rests"));
  if (length == 1)
    return describe_own_binding(document, intent, kind);

  g_autofree char *name = studio_body_name_step(step);
  /* Translators: %s is a step such as “Nod (gesture)”. */
  return g_strdup_printf(_("Falls back to %s"), name);
}
