/* From a folder's files to a pack. */
#include "director/pack-read.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/json.h"
#include "base/limit.h"
#include "base/name.h"
#include "director/pack-clip.h"

#define SCHEMA_VERSION 1

static const char *const CLIP_SUFFIXES[] = { ".motion3.json", ".mtn", NULL };

typedef struct {
  const MienPackFolder *folder;
  GCancellable *cancellable;
  MienPack *pack;
  GHashTable *clips; /* by file, since emotes may share one */
} Reader;

G_GNUC_PRINTF(3, 4)
static void
warn(const Reader *reader, const char *file, const char *format, ...)
{
  g_autofree char *label = mien_pack_folder_label_file(reader->folder, file);
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *problem = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(reader->pack->warnings, g_strconcat(label, ": ", problem, NULL));
}

/* Passes the root of a JSON file to `read`, if the pack has that file. */
static gboolean
read_json(const Reader *reader, const char *name, void (*read)(const Reader *, MienJson),
          GError **error)
{
  const char *file = mien_pack_folder_find(reader->folder, name);
  g_autoptr(GBytes) bytes =
      file ? mien_pack_folder_read(reader->folder, file, MIEN_MAX_TEXT_BYTES, error) : NULL;

  if (!bytes)
    return !file;

  g_autofree char *label = mien_pack_folder_label_file(reader->folder, file);
  g_autoptr(MienJsonReader) json = mien_json_reader_new(bytes, label);
  read(reader, mien_json_reader_root(json));
  return mien_json_reader_finish(json, error);
}

/* An empty word counts as none. */
static char *
dup_word(MienJson json)
{
  g_autofree char *word = g_strstrip(g_strdup(mien_json_string(json, "")));

  if (strlen(word) > MIEN_MAX_NAME_BYTES)
    mien_json_fail(json, "longer than the limit of %d bytes", MIEN_MAX_NAME_BYTES);
  return *word ? g_steal_pointer(&word) : NULL;
}

/* Takes the error. */
static void
warn_at(const Reader *reader, MienJson place, GError *error)
{
  mien_json_prefix_error(place, &error);
  g_ptr_array_add(reader->pack->warnings, g_strdup(error->message));
  g_error_free(error);
}

static void
check_keys(const Reader *reader, MienJson object, const char *const *keys)
{
  MIEN_JSON_FOREACH (member, mien_json_first_member(object)) {
    GError *error = NULL;

    if (reader->pack->warnings->len >= MIEN_MAX_FINDINGS)
      return;
    if (!mien_json_check_key(member.key, keys, &error))
      warn_at(reader, object, error);
  }
}

static void
read_manifest(const Reader *reader, MienJson root)
{
  MienPack *pack = reader->pack;

  mien_json_check_version(root, SCHEMA_VERSION);
  check_keys(reader, root, MIEN_JSON_KEYS("schemaVersion", "id", "kind", "extends"));
  pack->id = dup_word(mien_json_get(root, "id"));
  pack->extends = dup_word(mien_json_get(root, "extends"));
  pack->kind = (MienPackKind)mien_json_choice(mien_json_get(root, "kind"), mien_pack_kind_names,
                                              "pack kind", MIEN_PACK_EMOTION);
  if (pack->extends && pack->kind == MIEN_PACK_PERSONALITY)
    warn(reader, MIEN_PACK_MANIFEST, "'extends' is not read: a personality stands alone");
}

static MienClip *
load_clip(const Reader *reader, const char *file, GError **error)
{
  MienClip *clip = g_hash_table_lookup(reader->clips, file);

  if (clip)
    return mien_clip_ref(clip);
  if (g_cancellable_set_error_if_cancelled(reader->cancellable, error))
    return NULL;

  g_autofree char *label = mien_pack_folder_label_file(reader->folder, file);
  g_autoptr(GBytes) bytes = mien_pack_folder_read(reader->folder, file, MIEN_MAX_TEXT_BYTES, error);
  clip = bytes ? mien_pack_clip_read(bytes, label, error) : NULL;
  if (clip && clip->flaw)
    warn(reader, file, "%s", clip->flaw);
  if (clip)
    g_hash_table_insert(reader->clips, (char *)file, mien_clip_ref(clip));
  return clip;
}

/* "headShake2" is "head_shake_2". */
static char *
snake_case(const char *key)
{
  GString *snake = g_string_new(NULL);

  for (const char *c = key; *c; c++) {
    gboolean starts_a_word =
        c > key && ((g_ascii_isupper(*c) && (g_ascii_islower(c[-1]) || g_ascii_isdigit(c[-1]))) ||
                    (g_ascii_isdigit(*c) && g_ascii_isalpha(c[-1])));

    if (starts_a_word)
      g_string_append_c(snake, '_');
    g_string_append_c(snake, g_ascii_tolower(*c));
  }
  return g_string_free(snake, FALSE);
}

static const char *
find_clip_file(const Reader *reader, const char *key)
{
  g_autofree char *snake = snake_case(key);
  const char *const stems[][2] = {
    { MIEN_PACK_CLIP_PREFIX, key },
    { MIEN_PACK_CLIP_PREFIX, snake },
    { "", key },
    { "", snake },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(stems); i++) {
    for (const char *const *suffix = CLIP_SUFFIXES; *suffix; suffix++) {
      g_autofree char *name = g_strconcat(stems[i][0], stems[i][1], *suffix, NULL);
      const char *file = mien_pack_folder_find(reader->folder, name);

      if (file)
        return file;
    }
  }
  return NULL;
}

/* Takes what the emote holds, and leaves it empty. A later one of the same name replaces it. */
static void
add_emote(const Reader *reader, GArray *emotes, const char *file, MienEmote *emote)
{
  for (guint i = 0; i < emotes->len; i++) {
    if (mien_name_equal(g_array_index(emotes, MienEmote, i).name, emote->name)) {
      g_autofree char *quoted = mien_quote(emote->name);

      warn(reader, file, "%s is there twice; the later one is used", quoted);
      g_array_remove_index(emotes, i);
      break;
    }
  }
  g_array_append_vals(emotes, emote, 1);
  *emote = (MienEmote){ 0 };
}

static void
read_entry(const Reader *reader, MienJson entry)
{
  MienJson name = mien_json_require(entry, "name");
  MienJson animation = mien_json_get(entry, "animation");
  g_auto(MienEmote) emote = { .name = dup_word(name),
                              .emotion = dup_word(mien_json_get(entry, "emotion")),
                              .animation = dup_word(animation) };
  const char *key = emote.animation ? emote.animation : emote.name;

  /* The icon is for the menus of other programs. */
  check_keys(reader, entry, MIEN_JSON_KEYS("name", "animation", "emotion", "icon"));
  if (!emote.name) {
    mien_json_fail(name, "an emote needs a name");
  } else if (strpbrk(key, "/\\") || strstr(key, "..")) {
    mien_json_fail(emote.animation ? animation : name,
                   "names a clip in this folder, so it cannot hold a slash or '..'");
  } else {
    add_emote(reader, reader->pack->emotes, MIEN_PACK_LIST, &emote);
  }
}

/* The bare list is what other programs write. It has no room for a version, so it is version 1. */
static MienJson
find_list(const Reader *reader, MienJson root)
{
  mien_json_check_format(root, MIEN_FORMAT_EMOTES);
  if (mien_json_is_list(root))
    return root;
  mien_json_check_version(root, SCHEMA_VERSION);
  check_keys(reader, root, MIEN_JSON_KEYS("schemaVersion", "emotes"));
  return mien_json_require(root, "emotes");
}

static void
read_list(const Reader *reader, MienJson root)
{
  MienJson list = find_list(reader, root);

  mien_json_check_count(list, MIEN_MAX_PACK_EMOTES, "emotes");
  MIEN_JSON_FOREACH (entry, mien_json_first_item(list))
    read_entry(reader, entry);
}

static gboolean
load_emotes(const Reader *reader, GError **error)
{
  for (guint i = 0; i < reader->pack->emotes->len; i++) {
    MienEmote *emote = &g_array_index(reader->pack->emotes, MienEmote, i);
    const char *key = emote->animation ? emote->animation : emote->name;
    const char *file = find_clip_file(reader, key);

    if (!file) {
      g_autofree char *quoted = mien_quote(emote->name);

      warn(reader, MIEN_PACK_LIST, "%s has no clip: " MIEN_PACK_CLIP_PREFIX "%s%s is absent",
           quoted, key, CLIP_SUFFIXES[0]);
      continue;
    }
    emote->clip = load_clip(reader, file, error);
    if (!emote->clip)
      return FALSE;
  }
  return TRUE;
}

/* A clip's file name without its suffix, or NULL for another file. */
static char *
dup_clip_stem(const char *file)
{
  for (const char *const *suffix = CLIP_SUFFIXES; *suffix; suffix++) {
    if (mien_pack_file_has_suffix(file, *suffix))
      return g_utf8_make_valid(file, (gssize)(strlen(file) - strlen(*suffix)));
  }
  return NULL;
}

static gboolean
load_flavors(const Reader *reader, GError **error)
{
  static const char prefix[] = MIEN_PACK_CLIP_PREFIX "idle_flavor_";

  for (const char *const *file = mien_pack_folder_files(reader->folder); *file; file++) {
    g_autofree char *stem = dup_clip_stem(*file);

    if (!stem || g_ascii_strncasecmp(stem, prefix, strlen(prefix)) != 0 || !stem[strlen(prefix)])
      continue;
    if (reader->pack->flavors->len == MIEN_MAX_PACK_EMOTES)
      return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d flavors",
                       mien_pack_folder_label(reader->folder), MIEN_MAX_PACK_EMOTES);

    MienClip *clip = load_clip(reader, *file, error);
    if (!clip)
      return FALSE;
    add_emote(reader, reader->pack->flavors, *file,
              &(MienEmote){ .name = g_strdup(stem + strlen(prefix)), .clip = clip });
  }
  return TRUE;
}

static gboolean
load_idle(const Reader *reader, GError **error)
{
  const char *file = find_clip_file(reader, "idle");

  if (reader->pack->kind != MIEN_PACK_PERSONALITY) {
    if (file)
      warn(reader, file, "only a personality has an idle; set \"kind\" in " MIEN_PACK_MANIFEST);
    return TRUE;
  }
  if (!file)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                     "%s: a personality needs an idle clip, " MIEN_PACK_CLIP_PREFIX "idle%s",
                     mien_pack_folder_label(reader->folder), CLIP_SUFFIXES[0]);
  reader->pack->idle = load_clip(reader, file, error);
  return reader->pack->idle != NULL;
}

static gboolean
check_converted(const MienPackFolder *folder, GError **error)
{
  gboolean has_fbx = FALSE;

  for (const char *const *file = mien_pack_folder_files(folder); *file; file++) {
    g_autofree char *stem = dup_clip_stem(*file);

    if (stem)
      return TRUE;
    has_fbx = has_fbx || mien_pack_file_has_suffix(*file, ".fbx");
  }

  const char *label = mien_pack_folder_label(folder);
  g_autofree char *word = g_shell_quote(label);
  return !has_fbx || mien_fail(error, MIEN_ERROR_INVALID_DATA,
                               "%s: its clips are FBX files; run: mien pack convert %s -o %s",
                               label, word, word);
}

static gboolean
check_not_empty(const Reader *reader, GError **error)
{
  const MienPack *pack = reader->pack;
  const char *label = mien_pack_folder_label(reader->folder);

  if (pack->idle || pack->flavors->len > 0 || mien_pack_folder_find(reader->folder, MIEN_PACK_LIST))
    return TRUE;
  if (mien_pack_folder_find(reader->folder, "character.json"))
    return mien_file_type_fail(label, "a character package", "an emote pack", error);
  return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                   "%s: not an emote pack: it has no " MIEN_PACK_LIST " and no idle flavor", label);
}

/* The idle that an extension was made for is not at hand, so a clip's own start stands for it. */
static void
lead_clips_back(const Reader *reader)
{
  const MienPack *pack = reader->pack;
  MienIdlePose pose = mien_idle_pose_of(pack->idle);

  for (const char *const *file = mien_pack_folder_files(reader->folder); *file; file++) {
    MienClip *clip = g_hash_table_lookup(reader->clips, *file);

    if (clip && !pack->idle && pack->extends)
      pose = mien_idle_pose_of(clip);

    const char *stray = clip ? mien_pack_clip_lead_back(clip, &pose) : NULL;
    if (stray) {
      g_autofree char *quoted = mien_quote(stray);

      warn(reader, *file, "%s ends away from the idle pose, and is blended back", quoted);
    }
  }
}

MienPack *
mien_pack_read(const MienPackFolder *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr(MienPack) pack = mien_pack_new_empty();
  g_autoptr(GHashTable) clips =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)mien_clip_unref);
  const Reader reader = { folder, cancellable, pack, clips };

  if (!check_converted(folder, error) ||
      !read_json(&reader, MIEN_PACK_MANIFEST, read_manifest, error) ||
      !read_json(&reader, MIEN_PACK_LIST, read_list, error) || !load_idle(&reader, error) ||
      !load_flavors(&reader, error) || !load_emotes(&reader, error) ||
      !check_not_empty(&reader, error))
    return NULL;

  lead_clips_back(&reader);
  if (!pack->id)
    pack->id = mien_pack_folder_dup_name(folder);
  return g_steal_pointer(&pack);
}
