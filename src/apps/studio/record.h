/* A character.json as a tree. A path is keys and indexes, as in "avatar/states/idle/motions/0". An
 * intent is a kind and a name, as in "gesture.custom.shrug". */
#pragma once

#include <cJSON.h>
#include <mien/mien.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Goes through an array or an object, which may be NULL. */
#define STUDIO_FOREACH(item, parent)                                                               \
  for (const cJSON *(item) = studio_first_child(parent); (item); (item) = (item)->next)

static inline const cJSON *
studio_first_child(const cJSON *parent)
{
  return parent ? parent->child : NULL;
}

typedef enum {
  STUDIO_AVATAR_MARK,
  STUDIO_AVATAR_LOW_POLY,
  STUDIO_AVATAR_LIVE2D,
  STUDIO_AVATAR_IMAGE,
} StudioAvatarType;

StudioAvatarType studio_record_get_avatar_type(const cJSON *record);
cJSON *studio_record_get(const cJSON *record, const char *path);
const char *studio_record_get_text(const cJSON *record, const char *path);
double studio_record_get_number(const cJSON *record, const char *path, double fallback);
/* Takes the value. NULL removes what is there. */
void studio_record_set(cJSON *record, const char *path, cJSON *value);

const char *studio_intent_get_name(const char *intent);
gboolean studio_intent_is_a(const char *intent, const char *kind);
gboolean studio_intent_is_custom(const char *intent);
gboolean studio_intent_is_refined_state(const char *intent);
/* Mien ignores letter case, '-' and '_' in a name. */
gboolean studio_is_same_name(const char *a, const char *b);
/* "Waiting for you", or "custom.shrug". */
const char *studio_intent_get_label(const char *intent);

/* The built-in intents of "state", "gesture" or "emotion", and then the record's own. A state that
 * refines another is there only if it is bound. */
GPtrArray *studio_record_list_intents(const cJSON *record, const char *kind);
/* The path of a key in an intent's binding, or of the binding itself for NULL. */
char *studio_record_locate(const cJSON *record, const char *intent, const char *key);

/* Each step has its kind, however the record spells it. */
GPtrArray *studio_record_list_fallback(const cJSON *record, const char *intent);
void studio_record_set_fallback(cJSON *record, const char *intent, const GPtrArray *steps);

/* Renames a custom intent, or removes it for NULL, wherever the record names it. */
void studio_record_rename(cJSON *record, const char *intent, const char *new_intent);
