#include "director/pack.h"

#include <math.h>
#include <string.h>

#include "base/data.h"
#include "base/error.h"
#include "base/file-type.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/root.h"
#include "face/values.h"

#define SCHEMA_VERSION 1
#define BUILT_IN_PACKS "faces/packs/"
#define DEFAULT_PACK "default"
#define CLIP_PREFIX "upper_"
#define SHORT_FADE 0.2
/* How far from the idle pose a clip may end: of an angle in degrees, and of anything else. */
#define WIDE_TOLERANCE 1.0
#define NARROW_TOLERANCE 0.05
#define WIDE_RANGE 20

static const char *const CLIP_SUFFIXES[] = { ".motion3.json", ".mtn", NULL };

typedef struct {
  const MienRoot *root;
  const char *label; /* of the folder, for messages */
  char **files;
  GHashTable *spellings; /* those, by their own names and by their lower case */
  GCancellable *cancellable;
  MienPack *pack;
  GHashTable *clips; /* by file, since emotes may share one */
} Reader;

typedef struct {
  double values[MIEN_LOOK_PARAMETER_COUNT];
} IdlePose;

/**
 * MienPack:
 *
 * Emotes, idle flavors and perhaps an idle, for [method@Character.add_pack]. A pack never changes,
 * so any number of characters and threads may share one.
 */
G_DEFINE_BOXED_TYPE(MienPack, mien_pack, mien_pack_ref, mien_pack_unref)

static const char *const KIND_NAMES[] = { "emotion", "idle-flavor", "personality", NULL };

static void
emote_clear(MienEmote *emote)
{
  g_free(emote->name);
  g_free(emote->emotion);
  g_free(emote->animation);
  g_clear_pointer(&emote->clip, mien_clip_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienEmote, emote_clear)

static GArray *
emotes_new(void)
{
  GArray *emotes = g_array_new(FALSE, FALSE, sizeof(MienEmote));

  g_array_set_clear_func(emotes, (GDestroyNotify)emote_clear);
  return emotes;
}

static MienPack *
pack_new(void)
{
  MienPack *pack = g_atomic_rc_box_new0(MienPack);

  pack->flavors = emotes_new();
  pack->emotes = emotes_new();
  pack->warnings = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  return pack;
}

static void
pack_clear(gpointer data)
{
  MienPack *pack = data;

  g_free(pack->id);
  g_free(pack->extends);
  g_clear_pointer(&pack->idle, mien_clip_unref);
  g_array_unref(pack->flavors);
  g_array_unref(pack->emotes);
  g_ptr_array_unref(pack->warnings);
}

/**
 * mien_pack_ref:
 * @self: a pack
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the pack
 */
MienPack *
mien_pack_ref(MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

/**
 * mien_pack_unref:
 * @self: (transfer full): a pack
 *
 * Drops a reference.
 */
void
mien_pack_unref(MienPack *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, pack_clear);
}

/**
 * mien_pack_get_id:
 * @self: a pack
 *
 * Gets the id of `pack.json`, or else the folder's name.
 *
 * Returns: the id
 */
const char *
mien_pack_get_id(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->id;
}

/**
 * mien_pack_get_kind:
 * @self: a pack
 *
 * Gets what the pack brings.
 *
 * Returns: `personality`, `idle-flavor` or `emotion`
 */
const char *
mien_pack_get_kind(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return KIND_NAMES[self->kind];
}

/**
 * mien_pack_get_extends:
 * @self: a pack
 *
 * Gets the personality whose idle pose the clips fit.
 *
 * Returns: (nullable): its id, or `NULL` if they fit any
 */
const char *
mien_pack_get_extends(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->extends;
}

static char **
list_names(const GArray *emotes)
{
  char **names = g_new0(char *, emotes->len + 1);

  for (guint i = 0; i < emotes->len; i++)
    names[i] = g_strdup(g_array_index(emotes, MienEmote, i).name);
  return names;
}

/**
 * mien_pack_list_emotes:
 * @self: a pack
 *
 * Lists the pack's emotes, with those whose clip is absent.
 *
 * Returns: (transfer full) (array zero-terminated=1): their names
 */
char **
mien_pack_list_emotes(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return list_names(self->emotes);
}

/**
 * mien_pack_list_flavors:
 * @self: a pack
 *
 * Lists the pack's idle flavors, which [method@Character.play_emote] also plays.
 *
 * Returns: (transfer full) (array zero-terminated=1): their names
 */
char **
mien_pack_list_flavors(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return list_names(self->flavors);
}

/**
 * mien_pack_list_warnings:
 * @self: a pack
 *
 * Lists what was amiss in the pack's files, such as an absent clip.
 *
 * Returns: (transfer full) (array zero-terminated=1): messages that name the file
 */
char **
mien_pack_list_warnings(const MienPack *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_strdupv((char **)self->warnings->pdata);
}

gboolean
mien_pack_file_has_suffix(const char *file, const char *suffix)
{
  return strlen(file) >= strlen(suffix) &&
         g_ascii_strcasecmp(file + strlen(file) - strlen(suffix), suffix) == 0;
}

/* The true spelling of a name that may be in the wrong letter case, or NULL. */
static const char *
find_file(const Reader *reader, const char *name)
{
  const char *exact = g_hash_table_lookup(reader->spellings, name);
  g_autofree char *lower = exact ? NULL : g_ascii_strdown(name, -1);

  return exact ? exact : g_hash_table_lookup(reader->spellings, lower);
}

G_GNUC_PRINTF(3, 4)
static void
warn(const Reader *reader, const char *file, const char *format, ...)
{
  g_autofree char *label = mien_root_display_name(reader->root, file);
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
  const char *file = find_file(reader, name);
  g_autoptr(GBytes) bytes =
      file ? mien_root_read(reader->root, file, MIEN_MAX_TEXT_BYTES, error) : NULL;

  if (!bytes)
    return !file;

  g_autofree char *label = mien_root_display_name(reader->root, file);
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
  pack->kind = (MienPackKind)mien_json_choice(mien_json_get(root, "kind"), KIND_NAMES, "pack kind",
                                              MIEN_PACK_EMOTION);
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

  g_autofree char *label = mien_root_display_name(reader->root, file);
  g_autoptr(GBytes) bytes = mien_root_read(reader->root, file, MIEN_MAX_TEXT_BYTES, error);
  clip = bytes ? mien_clip_read(bytes, label, error) : NULL;
  if (!clip)
    return NULL;
  clip->is_generic = TRUE;
  if (clip->flaw)
    warn(reader, file, "%s", clip->flaw);

  /* A pack's clips are too short for the usual fades. */
  if (!clip->states_fade_in)
    clip->fade_in = MIN(SHORT_FADE, clip->duration / 2);
  if (!clip->states_fade_out)
    clip->fade_out = MIN(SHORT_FADE, clip->duration / 2);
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
    { CLIP_PREFIX, key },
    { CLIP_PREFIX, snake },
    { "", key },
    { "", snake },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(stems); i++) {
    for (const char *const *suffix = CLIP_SUFFIXES; *suffix; suffix++) {
      g_autofree char *name = g_strconcat(stems[i][0], stems[i][1], *suffix, NULL);
      const char *file = find_file(reader, name);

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

      warn(reader, MIEN_PACK_LIST, "%s has no clip: " CLIP_PREFIX "%s%s is absent", quoted, key,
           CLIP_SUFFIXES[0]);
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
  static const char prefix[] = CLIP_PREFIX "idle_flavor_";

  for (char **file = reader->files; *file; file++) {
    g_autofree char *stem = dup_clip_stem(*file);

    if (!stem || g_ascii_strncasecmp(stem, prefix, strlen(prefix)) != 0 || !stem[strlen(prefix)])
      continue;
    if (reader->pack->flavors->len == MIEN_MAX_PACK_EMOTES)
      return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d flavors", reader->label,
                       MIEN_MAX_PACK_EMOTES);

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
                     "%s: a personality needs an idle clip, " CLIP_PREFIX "idle%s", reader->label,
                     CLIP_SUFFIXES[0]);
  reader->pack->idle = load_clip(reader, file, error);
  return reader->pack->idle != NULL;
}

static gboolean
check_converted(const Reader *reader, GError **error)
{
  gboolean has_fbx = FALSE;

  for (char **file = reader->files; *file; file++) {
    g_autofree char *stem = dup_clip_stem(*file);

    if (stem)
      return TRUE;
    has_fbx = has_fbx || mien_pack_file_has_suffix(*file, ".fbx");
  }

  g_autofree char *word = g_shell_quote(reader->label);
  return !has_fbx || mien_fail(error, MIEN_ERROR_INVALID_DATA,
                               "%s: its clips are FBX files; run: mien pack convert %s -o %s",
                               reader->label, word, word);
}

static gboolean
check_not_empty(const Reader *reader, GError **error)
{
  const MienPack *pack = reader->pack;

  if (pack->idle || pack->flavors->len > 0 || find_file(reader, MIEN_PACK_LIST))
    return TRUE;
  if (find_file(reader, "character.json"))
    return mien_file_type_fail(reader->label, "a character package", "an emote pack", error);
  return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                   "%s: not an emote pack: it has no " MIEN_PACK_LIST " and no idle flavor",
                   reader->label);
}

static double
first_value(const MienCurve *curve)
{
  return g_array_index(curve->keys, MienKey, 0).value;
}

static double
idle_value(const MienParameter *standard, const MienClip *idle)
{
  for (guint i = 0; idle && i < idle->curves->len; i++) {
    const MienCurve *other = &g_array_index(idle->curves, MienCurve, i);

    if (mien_name_equal(other->id, standard->id))
      return first_value(other);
  }
  return standard->initial;
}

/* Where `idle` starts, and the rest pose for what that does not move. `idle` may be NULL. */
static IdlePose
idle_pose_of(const MienClip *idle)
{
  IdlePose pose;

  for (guint i = 0; i < MIEN_LOOK_PARAMETER_COUNT; i++)
    pose.values[i] = idle_value(&mien_look_parameters[i], idle);
  return pose;
}

/* The rest value of a parameter that is not standard is unknown here, so it should end as it
 * starts. */
static gboolean
ends_away(const MienClip *clip, const MienCurve *curve, const IdlePose *idle)
{
  int index = mien_parameter_match(mien_look_parameters, MIEN_LOOK_PARAMETER_COUNT, curve->id);
  const MienParameter *standard = index < 0 ? NULL : &mien_look_parameters[index];
  double home = standard ? idle->values[index] : first_value(curve);
  gboolean is_wide = standard && standard->max - standard->min >= WIDE_RANGE;

  return fabs(mien_clip_value(clip, curve, clip->duration, G_MAXDOUBLE) - home) >
         (is_wide ? WIDE_TOLERANCE : NARROW_TOLERANCE);
}

/* If a clip ends away from the idle pose, makes it fade out, and returns a parameter that does. */
static const char *
blend_back(MienClip *clip, const IdlePose *idle)
{
  const char *id = NULL;

  for (guint i = 0; i < clip->curves->len; i++) {
    MienCurve *curve = &g_array_index(clip->curves, MienCurve, i);

    if (!ends_away(clip, curve, idle))
      continue;
    id = id ? id : curve->id;
    if (curve->fade_out == 0)
      curve->fade_out = SHORT_FADE;
  }
  if (id && clip->fade_out == 0)
    clip->fade_out = SHORT_FADE;
  return id;
}

/* An extension lacks the idle that it was made for, so each clip's own start is used instead. */
static void
blend_clips_back(const Reader *reader)
{
  const MienPack *pack = reader->pack;
  IdlePose pose = idle_pose_of(pack->idle);

  for (char **file = reader->files; *file; file++) {
    MienClip *clip = g_hash_table_lookup(reader->clips, *file);

    if (clip && !pack->idle && pack->extends)
      pose = idle_pose_of(clip);

    const char *stray = clip ? blend_back(clip, &pose) : NULL;
    if (stray && clip == pack->idle)
      clip->period = clip->duration + SHORT_FADE;
    if (stray) {
      g_autofree char *quoted = mien_quote(stray);

      warn(reader, *file, "%s ends away from the idle pose, and is blended back", quoted);
    }
  }
}

/* Takes the root, which is NULL if it has failed to open. */
static MienPack *
read_pack(MienRoot *taken, GCancellable *cancellable, GError **error)
{
  g_autoptr(MienRoot) root = taken;
  g_auto(GStrv) files = root ? mien_root_list_files(root, error) : NULL;

  if (!files)
    return NULL;

  g_autoptr(MienPack) pack = pack_new();
  g_autofree char *label = mien_root_display_name(root, "");
  g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) clips =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)mien_clip_unref);
  const Reader reader = { root, label, files, spellings, cancellable, pack, clips };

  /* A name in lower case sorts after its other spellings, so it keeps its own entry. */
  for (char **file = files; *file; file++) {
    g_hash_table_insert(spellings, g_ascii_strdown(*file, -1), *file);
    g_hash_table_insert(spellings, g_strdup(*file), *file);
  }
  if (!check_converted(&reader, error) ||
      !read_json(&reader, MIEN_PACK_MANIFEST, read_manifest, error) ||
      !read_json(&reader, MIEN_PACK_LIST, read_list, error) || !load_idle(&reader, error) ||
      !load_flavors(&reader, error) || !load_emotes(&reader, error) ||
      !check_not_empty(&reader, error))
    return NULL;

  blend_clips_back(&reader);
  if (!pack->id) {
    g_autofree char *whole = g_canonicalize_filename(label, NULL);

    pack->id = g_filename_display_basename(whole);
  }
  return g_steal_pointer(&pack);
}

static MienPack *
read_built_in(const char *name, GError **error)
{
  g_auto(GStrv) names = mien_data_list(BUILT_IN_PACKS);
  int index = mien_name_find((const char *const *)names, name, "built-in pack", error);

  if (index < 0)
    return NULL;

  g_autofree char *path = g_strconcat(MIEN_DATA_PREFIX BUILT_IN_PACKS, names[index], NULL);
  return mien_pack_new_from_resource(path, error);
}

MienPack *
mien_pack_default(void)
{
  static MienPack *pack;
  static gsize made;

  if (g_once_init_enter(&made)) {
    GError *error = NULL;

    pack = read_built_in(DEFAULT_PACK, &error);
    /* A broken built-in file is a fault of the build. */
    if (!pack)
      g_error("%s", error ? error->message : DEFAULT_PACK);
    g_once_init_leave(&made, TRUE);
  }
  return pack;
}

/**
 * mien_pack_new_from_path:
 * @path: (type filename): a pack's folder
 * @error: return location for an error
 *
 * Reads a pack and all its clips. What is amiss but does not stop it from playing is told by
 * [method@Pack.list_warnings].
 *
 * Returns: (transfer full): the pack, or `NULL` on failure
 */
MienPack *
mien_pack_new_from_path(const char *path, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  return read_pack(mien_root_new(path, error), NULL, error);
}

static void
load_in_thread(GTask *task, gpointer unused, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  MienPack *pack = read_pack(mien_root_new(path, &error), cancellable, &error);

  if (pack)
    g_task_return_pointer(task, pack, (GDestroyNotify)mien_pack_unref);
  else
    g_task_return_error(task, error);
}

/**
 * mien_pack_new_from_path_async:
 * @path: (type filename): a pack's folder
 * @cancellable: (nullable): a way to give up
 * @callback: (scope async): called in this thread's main context when the load ends
 * @user_data: data for @callback
 *
 * Does the work of [ctor@Pack.new_from_path] on another thread.
 */
void
mien_pack_new_from_path_async(const char *path, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail(path != NULL);

  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);

  g_task_set_task_data(task, g_strdup(path), g_free);
  g_task_run_in_thread(task, load_in_thread);
}

/**
 * mien_pack_new_from_path_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Ends a call of [func@Pack.new_from_path_async].
 *
 * Returns: (transfer full): the pack, or `NULL` on failure
 */
MienPack *
mien_pack_new_from_path_finish(GAsyncResult *result, GError **error)
{
  g_return_val_if_fail(g_task_is_valid(result, NULL), NULL);

  return g_task_propagate_pointer(G_TASK(result), error);
}

/**
 * mien_pack_new_from_resource:
 * @resource_path: the path of a folder in a registered `GResource`
 * @error: return location for an error
 *
 * Reads a pack that is compiled into the program.
 *
 * Returns: (transfer full): the pack, or `NULL` on failure
 */
MienPack *
mien_pack_new_from_resource(const char *resource_path, GError **error)
{
  g_return_val_if_fail(resource_path != NULL, NULL);

  return read_pack(mien_root_new_resource(resource_path, error), NULL, error);
}

/**
 * mien_pack_new_built_in:
 * @name: `default`, or a personality: `perky` or `mellow`
 * @error: return location for an error
 *
 * Gets a pack that comes with the library. Every character has the emotes of `default` already.
 *
 * Returns: (transfer full): the pack, or `NULL` if there is none of that name
 */
MienPack *
mien_pack_new_built_in(const char *name, GError **error)
{
  g_return_val_if_fail(name != NULL, NULL);

  return mien_name_equal(name, DEFAULT_PACK) ? mien_pack_ref(mien_pack_default())
                                             : read_built_in(name, error);
}
