#include "bodies/live2d/model-find.h"

#include <string.h>

#include "base/limit.h"
#include "bodies/live2d/model-manifest.h"

static const struct {
  const char *ending;
  MienFileKind kind;
} ENDINGS[] = {
  { ".model3.json", MIEN_FILE_MANIFEST },
  { ".model.json", MIEN_FILE_MANIFEST },
  { ".motion3.json", MIEN_FILE_MOTION_3 },
  { ".mtn", MIEN_FILE_MOTION_2 },
  { ".exp3.json", MIEN_FILE_EXPRESSION_3 },
  { ".exp.json", MIEN_FILE_EXPRESSION_2 },
  { ".exp", MIEN_FILE_EXPRESSION_2 },
  { ".vtube.json", MIEN_FILE_VTUBE },
  { ".physics3.json", MIEN_FILE_SIDE },
  { ".pose3.json", MIEN_FILE_SIDE },
  { ".cdi3.json", MIEN_FILE_SIDE },
  { ".userdata3.json", MIEN_FILE_SIDE },
  { ".moc3", MIEN_FILE_MOC },
  { ".moc", MIEN_FILE_MOC },
  { ".json", MIEN_FILE_OTHER },
};

static const char *const DOCUMENT_ENDINGS[] = {
  ".txt", ".md", ".pdf", ".html", ".htm", ".rtf", ".doc", ".docx", ".url",
};

/* In English, Japanese, Chinese and Korean. */
static const char *const TERMS_WORDS[] = {
  "licen",  "readme", "read me",  "read_me", "read-me", "terms", "copying",    "copyright",
  "notice", "credit", "eula",     "rules",   "規約",    "利用",  "ライセンス", "著作",
  "お読み", "読んで", "はじめに", "注意",    "説明",    "使用",  "说明",       "說明",
  "须知",   "須知",   "必读",     "必看",    "协议",    "協議",  "条款",       "條款",
  "许可",   "授权",   "授權",     "版权",    "声明",    "약관",  "라이선스",
};

static const char *
base_name(const char *path)
{
  const char *slash = strrchr(path, '/');

  return slash ? slash + 1 : path;
}

static gboolean
has_ending(const char *path, const char *ending)
{
  gsize length = strlen(path);

  return length >= strlen(ending) &&
         g_ascii_strcasecmp(path + length - strlen(ending), ending) == 0;
}

static gboolean
is_terms(const char *name)
{
  gboolean is_document = !strchr(name, '.') || g_str_has_prefix(name, "licen");

  /* A name in another encoding cannot be read, and losing the terms is the worse mistake. */
  if (!g_utf8_validate(name, -1, NULL))
    return has_ending(name, ".txt");
  for (gsize i = 0; i < G_N_ELEMENTS(DOCUMENT_ENDINGS); i++)
    is_document = is_document || has_ending(name, DOCUMENT_ENDINGS[i]);
  for (gsize i = 0; is_document && i < G_N_ELEMENTS(TERMS_WORDS); i++) {
    if (strstr(name, TERMS_WORDS[i]))
      return TRUE;
  }
  return FALSE;
}

MienFileKind
mien_model_file_kind(const char *path)
{
  g_autofree char *name = g_ascii_strdown(base_name(path), -1);

  if (g_str_equal(name, "model.json"))
    return MIEN_FILE_MANIFEST;
  for (gsize i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
    if (has_ending(name, ENDINGS[i].ending))
      return ENDINGS[i].kind;
  }
  return is_terms(name) ? MIEN_FILE_TERMS : MIEN_FILE_OTHER;
}

char *
mien_model_file_stem(const char *path)
{
  const char *name = base_name(path);

  for (gsize i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
    if (has_ending(name, ENDINGS[i].ending))
      return g_utf8_make_valid(name, (gssize)(strlen(name) - strlen(ENDINGS[i].ending)));
  }
  return g_utf8_make_valid(name, -1);
}

char *
mien_model_file_folder(const char *path)
{
  return g_strndup(path, (gsize)(base_name(path) - path));
}

char *
mien_model_file_relative(const char *path, const char *from)
{
  GString *way = g_string_new(NULL);
  gsize shared = 0;

  for (gsize i = 0; path[i] && path[i] == from[i]; i++) {
    if (path[i] == '/')
      shared = i + 1;
  }
  for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
    g_string_append(way, "../");
  g_string_append(way, path + shared);
  /* A name with a colon would read as a URL. */
  if (g_uri_peek_scheme(way->str))
    g_string_prepend(way, "./");
  return g_string_free(way, FALSE);
}

char *
mien_model_file_key(const char *path)
{
  g_autofree char *valid = g_strdelimit(g_utf8_make_valid(path, -1), "\\", '/');
  g_autofree char *folded = g_utf8_casefold(base_name(valid), -1);

  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static MienManifest *
open_manifest(const MienRoot *root, const char *path)
{
  g_autoptr(GBytes) bytes = mien_root_probe(root, path, MIEN_MAX_TEXT_BYTES);
  g_autoptr(cJSON) json = bytes ? mien_json_parse(bytes, path, NULL) : NULL;

  return mien_manifest_recognize(json) ? mien_manifest_new(g_steal_pointer(&json)) : NULL;
}

gboolean
mien_model_is_entry(const MienRoot *root, const char *path)
{
  g_autoptr(MienManifest) manifest = open_manifest(root, path);

  return manifest || mien_model_file_kind(path) == MIEN_FILE_MANIFEST;
}

/* An archive made on macOS has a folder of stand-ins with the same names. */
static gboolean
is_litter(const char *path)
{
  return g_str_has_prefix(path, "__MACOSX/") || strstr(path, "/__MACOSX/");
}

static MienManifest *
open_candidate(const MienRoot *root, const char *path)
{
  MienFileKind kind = mien_model_file_kind(path);

  if (is_litter(path) || !has_ending(path, ".json") ||
      (kind != MIEN_FILE_MANIFEST && kind != MIEN_FILE_OTHER))
    return NULL;
  return open_manifest(root, path);
}

/* "a.model.json" and "a.model3.json" are one model if they name the same moc. */
static char *
identify(const char *path, const MienManifest *manifest)
{
  g_autofree char *folder = mien_model_file_folder(path);
  g_autofree char *stem = mien_model_file_stem(path);

  return g_strconcat(folder, stem, "\n", cJSON_GetStringValue(manifest->moc), NULL);
}

GPtrArray *
mien_model_find_all(const MienRoot *root, GCancellable *cancellable, GError **error)
{
  g_autoptr(GArray) entries = mien_root_scan(root, "", error);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) broken = g_ptr_array_new_with_free_func(g_free);

  if (!entries)
    return NULL;
  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled(cancellable); i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    g_autoptr(MienManifest) manifest = open_candidate(root, path);

    if (manifest && g_hash_table_add(seen, identify(path, manifest)))
      g_ptr_array_add(found, g_strdup(path));
    else if (!is_litter(path) && mien_model_file_kind(path) == MIEN_FILE_MANIFEST)
      g_ptr_array_add(broken, g_strdup(path));
  }
  return g_ptr_array_ref(found->len > 0 ? found : broken);
}

static GHashTable *
find_other_homes(const MienRoot *root, const GArray *entries, const char *home)
{
  GHashTable *homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    gboolean is_below = strchr(path + strlen(home), '/') != NULL;
    g_autoptr(MienManifest) manifest = is_below ? open_candidate(root, path) : NULL;

    if (manifest)
      g_hash_table_add(homes, mien_model_file_folder(path));
  }
  return homes;
}

static gboolean
lies_in_any(const char *path, GHashTable *folders)
{
  for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
    g_autofree char *folder = g_strndup(path, (gsize)(slash + 1 - path));

    if (g_hash_table_contains(folders, folder))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
mien_model_find_loose(const MienRoot *root, const char *manifest, GError **error)
{
  g_autofree char *home = mien_model_file_folder(manifest);
  g_autoptr(GArray) entries = mien_root_scan(root, home, error);

  if (!entries)
    return NULL;

  g_autoptr(GHashTable) other_homes = find_other_homes(root, entries, home);
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    MienFileKind kind = mien_model_file_kind(path);

    if (kind != MIEN_FILE_OTHER && kind != MIEN_FILE_MANIFEST && kind != MIEN_FILE_SIDE &&
        kind != MIEN_FILE_MOC && !is_litter(path) && !lies_in_any(path, other_homes))
      g_ptr_array_add(paths, g_strdup(path));
  }
  return paths;
}
