#include "record.h"

#include <mien-gtk/mien-gtk.h>
#include <string.h>

typedef struct {
  const char *name;
  MienKind kind;
} Vocabulary;

static const Vocabulary VOCABULARIES[] = {
  { "state", MIEN_KIND_STATE },
  { "gesture", MIEN_KIND_GESTURE },
  { "emotion", MIEN_KIND_EMOTION },
};

/* The states that refine these would make the list too long, so it has only those that are bound.
 */
static const char *const CORE_STATES[] = { "idle",    "listening",    "thinking",
                                           "working", "waiting_user", "speaking",
                                           "success", "error",        NULL };

static cJSON *
find_child(const cJSON *parent, const char *key)
{
  if (cJSON_IsArray(parent))
    return cJSON_GetArrayItem(parent, (int)g_ascii_strtoll(key, NULL, 10));
  return cJSON_GetObjectItemCaseSensitive(parent, key);
}

cJSON *
studio_record_get(const cJSON *record, const char *path)
{
  g_auto(GStrv) keys = g_strsplit(path, "/", -1);
  cJSON *node = (cJSON *)record;

  for (char **key = keys; node && *key; key++)
    node = find_child(node, *key);
  return node;
}

const char *
studio_record_get_text(const cJSON *record, const char *path)
{
  return cJSON_GetStringValue(studio_record_get(record, path));
}

double
studio_record_get_number(const cJSON *record, const char *path, double fallback)
{
  const cJSON *node = studio_record_get(record, path);

  return cJSON_IsNumber(node) ? node->valuedouble : fallback;
}

StudioAvatarType
studio_record_get_avatar_type(const cJSON *record)
{
  const char *type = studio_record_get_text(record, "avatar/type");

  if (!type || studio_is_same_name(type, "mark"))
    return STUDIO_AVATAR_MARK;
  if (studio_is_same_name(type, "image"))
    return STUDIO_AVATAR_IMAGE;
  return studio_is_same_name(type, "lowpoly") ? STUDIO_AVATAR_LOW_POLY : STUDIO_AVATAR_LIVE2D;
}

/* A key keeps its place, so that a saved file differs only where it was edited. */
static void
put_child(cJSON *parent, const char *key, cJSON *value)
{
  cJSON *old = find_child(parent, key);

  if (!value)
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
  else if (!old)
    cJSON_AddItemToObject(parent, key, value);
  else if (cJSON_IsArray(parent))
    cJSON_ReplaceItemViaPointer(parent, old, value);
  else
    cJSON_ReplaceItemInObjectCaseSensitive(parent, key, value);
}

void
studio_record_set(cJSON *record, const char *path, cJSON *value)
{
  g_auto(GStrv) keys = g_strsplit(path, "/", -1);
  char **key = keys;
  cJSON *node = record;

  if (!value && !studio_record_get(record, path))
    return;
  /* A record may leave out its avatar, but an avatar must have a type. */
  if (g_str_equal(*key, "avatar") && !cJSON_IsObject(find_child(record, "avatar")))
    put_child(record, "avatar", cJSON_Parse("{\"type\": \"mark\"}"));
  for (; key[1]; key++) {
    if (!find_child(node, *key) || cJSON_IsNull(find_child(node, *key)))
      put_child(node, *key, cJSON_CreateObject());
    node = find_child(node, *key);
  }
  put_child(node, *key, value);
}

const char *
studio_intent_get_name(const char *intent)
{
  return intent + strcspn(intent, ".") + 1;
}

static gboolean
starts_with(const char *text, const char *prefix)
{
  return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

gboolean
studio_intent_is_a(const char *intent, const char *kind)
{
  return starts_with(intent, kind) && intent[strlen(kind)] == '.';
}

gboolean
studio_intent_is_custom(const char *intent)
{
  return starts_with(studio_intent_get_name(intent), MIEN_CUSTOM_PREFIX);
}

/* For an intent or a kind. */
static const Vocabulary *
find_vocabulary(const char *text)
{
  for (gsize i = 0; i < G_N_ELEMENTS(VOCABULARIES); i++) {
    if (g_str_equal(text, VOCABULARIES[i].name) || studio_intent_is_a(text, VOCABULARIES[i].name))
      return &VOCABULARIES[i];
  }
  return NULL;
}

const char *
studio_intent_get_label(const char *intent)
{
  const Vocabulary *vocabulary = find_vocabulary(intent);
  const char *name = studio_intent_get_name(intent);

  return vocabulary ? mien_gtk_get_label(vocabulary->kind, name) : name;
}

gboolean
studio_intent_is_refined_state(const char *intent)
{
  return studio_intent_is_a(intent, "state") &&
         !g_strv_contains(CORE_STATES, studio_intent_get_name(intent));
}

gboolean
studio_is_same_name(const char *a, const char *b)
{
  for (;; a++, b++) {
    a += strspn(a, "-_");
    b += strspn(b, "-_");
    if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
      return FALSE;
    if (!*a)
      return TRUE;
  }
}

static cJSON *
find_section(const cJSON *record, const char *kind)
{
  g_autofree char *path = g_strdup_printf("avatar/%ss", kind);

  return studio_record_get(record, path);
}

GPtrArray *
studio_record_list_intents(const cJSON *record, const char *kind)
{
  GPtrArray *intents = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_auto(GStrv) names = mien_catalog_list(catalog, find_vocabulary(kind)->kind);

  for (char **name = names; *name; name++) {
    g_autofree char *intent = g_strconcat(kind, ".", *name, NULL);
    g_autofree char *path = studio_record_locate(record, intent, NULL);

    if (!studio_intent_is_refined_state(intent) || studio_record_get(record, path))
      g_ptr_array_add(intents, g_steal_pointer(&intent));
  }
  STUDIO_FOREACH (binding, find_section(record, kind)) {
    if (starts_with(binding->string, MIEN_CUSTOM_PREFIX))
      g_ptr_array_add(intents, g_strconcat(kind, ".", binding->string, NULL));
  }
  return intents;
}

char *
studio_record_locate(const cJSON *record, const char *intent, const char *key)
{
  const char *kind = find_vocabulary(intent)->name;
  const char *name = studio_intent_get_name(intent);

  STUDIO_FOREACH (binding, find_section(record, kind)) {
    if (studio_is_same_name(binding->string, name))
      name = binding->string;
  }
  return g_strconcat("avatar/", kind, "s/", name, key ? "/" : NULL, key, NULL);
}

static char *
qualify(const char *step, const char *kind)
{
  if (strchr(step, '.') && (find_vocabulary(step) || studio_intent_is_a(step, "procedural")))
    return g_strdup(step);
  return g_strconcat(kind, ".", step, NULL);
}

GPtrArray *
studio_record_list_fallback(const cJSON *record, const char *intent)
{
  GPtrArray *steps = g_ptr_array_new_with_free_func(g_free);
  const char *kind = find_vocabulary(intent)->name;
  g_autofree char *path = studio_record_locate(record, intent, "fallback");
  const cJSON *fallback = studio_record_get(record, path);

  if (cJSON_IsString(fallback))
    g_ptr_array_add(steps, qualify(fallback->valuestring, kind));
  STUDIO_FOREACH (step, fallback) {
    if (cJSON_IsString(step))
      g_ptr_array_add(steps, qualify(step->valuestring, kind));
  }
  return steps;
}

void
studio_record_set_fallback(cJSON *record, const char *intent, const GPtrArray *steps)
{
  g_autofree char *path = studio_record_locate(record, intent, "fallback");
  const char *const *names = (const char *const *)steps->pdata;

  studio_record_set(record, path,
                    steps->len > 0 ? cJSON_CreateStringArray(names, (int)steps->len) : NULL);
}

static void
redirect_fallback(cJSON *record, const char *user, const char *intent, const char *new_intent)
{
  g_autoptr(GPtrArray) steps = studio_record_list_fallback(record, user);

  for (guint i = steps->len; i-- > 0;) {
    if (!studio_is_same_name(steps->pdata[i], intent))
      continue;
    g_ptr_array_remove_index(steps, i);
    if (new_intent)
      g_ptr_array_insert(steps, (int)i, g_strdup(new_intent));
    studio_record_set_fallback(record, user, steps);
  }
}

static void
redirect_emotion(cJSON *record, const char *user, const char *intent, const char *new_intent)
{
  g_autofree char *path = studio_record_locate(record, user, "emotion");
  const char *name = studio_record_get_text(record, path);
  g_autofree char *emotion = name ? qualify(name, "emotion") : NULL;

  if (emotion && studio_is_same_name(emotion, intent))
    studio_record_set(record, path,
                      new_intent ? cJSON_CreateString(studio_intent_get_name(new_intent)) : NULL);
}

void
studio_record_rename(cJSON *record, const char *intent, const char *new_intent)
{
  g_autofree char *path = studio_record_locate(record, intent, NULL);
  cJSON *binding = studio_record_get(record, path);

  if (new_intent) {
    /* In place, so that its row stays where it is. */
    gsize size = strlen(studio_intent_get_name(new_intent)) + 1;

    cJSON_free(binding->string);
    binding->string = cJSON_malloc(size);
    g_strlcpy(binding->string, studio_intent_get_name(new_intent), size);
  } else {
    studio_record_set(record, path, NULL);
  }
  for (gsize kind = 0; kind < G_N_ELEMENTS(VOCABULARIES); kind++) {
    g_autoptr(GPtrArray) users = studio_record_list_intents(record, VOCABULARIES[kind].name);

    for (guint i = 0; i < users->len; i++) {
      redirect_fallback(record, users->pdata[i], intent, new_intent);
      redirect_emotion(record, users->pdata[i], intent, new_intent);
    }
  }
}
