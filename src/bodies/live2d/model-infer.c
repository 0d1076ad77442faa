#include "bodies/live2d/model-infer.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/name.h"
#include "bodies/live2d/model-find.h"

#define MOST_RIVALS_NAMED 4

static gboolean
is_cubism2(const char *moc)
{
  return mien_path_has_ending(moc, ".moc");
}

char *
mien_model_infer_manifest_path(const char *moc)
{
  g_autofree char *folder = mien_model_file_folder(moc);
  g_autofree char *stem = mien_model_file_stem(moc);

  /* Cubism 2 exports the moc to a folder of its own, beside that of the motions. */
  if (g_str_equal(folder, "moc/") || g_str_has_suffix(folder, "/moc/"))
    folder[strlen(folder) - strlen("moc/")] = '\0';
  return g_strconcat(folder, stem, is_cubism2(moc) ? ".model.json" : ".model3.json", NULL);
}

/* Whether a name is the moc's, as "pip.png" and the folder "pip.2048" are for "pip.moc3". */
static gboolean
is_named_after(const char *path, const char *moc)
{
  g_autofree char *stem = mien_model_file_stem(moc);
  g_autofree char *dotted = g_strconcat(stem, ".", NULL);
  g_autofree char *start = mien_model_file_key(dotted);
  g_autofree char *name = mien_model_file_key(path);

  return g_str_has_prefix(name, start);
}

static gboolean
belongs_to(const char *path, const char *moc)
{
  g_autofree char *folder = g_path_get_dirname(path);

  return is_named_after(path, moc) || is_named_after(folder, moc);
}

static GPtrArray *
list_of_kind(const GPtrArray *files, MienFileKind kind)
{
  GPtrArray *paths = g_ptr_array_new();

  for (guint i = 0; files && i < files->len; i++) {
    if (mien_model_file_kind(files->pdata[i]) == kind)
      g_ptr_array_add(paths, files->pdata[i]);
  }
  return paths;
}

const char *
mien_model_infer_moc(const GPtrArray *files)
{
  g_autoptr(GPtrArray) mocs = list_of_kind(files, MIEN_FILE_MOC);

  return mocs->len == 1 ? mocs->pdata[0] : NULL;
}

/* The files of a kind, but for those that are named after another moc and not this one. */
static GPtrArray *
list_candidates(const GPtrArray *files, MienFileKind kind, const char *moc)
{
  g_autoptr(GPtrArray) mocs = list_of_kind(files, MIEN_FILE_MOC);
  g_autoptr(GPtrArray) paths = list_of_kind(files, kind);
  GPtrArray *candidates = g_ptr_array_new();

  for (guint i = 0; i < paths->len; i++) {
    gboolean is_claimed = FALSE;

    for (guint j = 0; !is_claimed && j < MIN(mocs->len, MIEN_MOST_NAMES_COMPARED); j++)
      is_claimed = belongs_to(paths->pdata[i], mocs->pdata[j]);
    if (!is_claimed || belongs_to(paths->pdata[i], moc))
      g_ptr_array_add(candidates, paths->pdata[i]);
  }
  return candidates;
}

static cJSON *
write_path(const char *path, const char *manifest)
{
  g_autofree char *relative = mien_model_file_relative(path, manifest);

  return cJSON_CreateString(relative);
}

/* The one that is named after the moc, or else the only one. */
static const char *
choose_side_file(MienLoader *loader, const GPtrArray *files, MienFileKind kind, const char *what,
                 const char *moc)
{
  g_autoptr(GPtrArray) paths = list_candidates(files, kind, moc);

  for (guint i = 0; i < paths->len; i++) {
    if (paths->len == 1 || is_named_after(paths->pdata[i], moc))
      return paths->pdata[i];
  }
  if (paths->len > 0)
    mien_loader_report(loader, moc, MIEN_SEVERITY_WARNING, "ambiguous-asset",
                       "any of %u files could be its %s, so none is used", paths->len, what);
  return NULL;
}

cJSON *
mien_model_infer_manifest(MienLoader *loader, const GPtrArray *files, const char *manifest,
                          const char *moc)
{
  cJSON *json = cJSON_CreateObject();

  if (!is_cubism2(moc)) {
    cJSON_AddNumberToObject(json, "Version", 3);
    cJSON_AddObjectToObject(json, "FileReferences");
  }

  MienManifest made = mien_manifest_from_json(json);
  const struct {
    MienFileKind kind;
    const char *key, *what;
  } sides[] = {
    { MIEN_FILE_PHYSICS, made.keys->physics, "physics" },
    { MIEN_FILE_POSE, made.keys->pose, "pose" },
    { MIEN_FILE_DISPLAY_INFO, "DisplayInfo", "display names" },
  };
  cJSON_AddItemToObject(made.files, made.keys->moc, write_path(moc, manifest));
  for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
    const char *path = choose_side_file(loader, files, sides[i].kind, sides[i].what, moc);

    if (path)
      cJSON_AddItemToObject(made.files, sides[i].key, write_path(path, manifest));
  }
  return json;
}

/* Where the number before a picture's ending starts. */
static const char *
find_number(const char *picture)
{
  const char *start = strrchr(picture, '.');

  while (start > picture && g_ascii_isdigit(start[-1]))
    start--;
  return start;
}

static guint64
number_of(const char *picture)
{
  return g_ascii_strtoull(find_number(picture), NULL, 10);
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
  guint64 first = number_of(*(const char *const *)a);
  guint64 second = number_of(*(const char *const *)b);

  return (first > second) - (first < second);
}

static gboolean
is_illustration(const char *picture)
{
  static const char *const WORDS[] = { "icon", "preview", "thumb", "cover", "screenshot" };
  g_autofree char *name = mien_model_file_key(picture);

  for (gsize i = 0; i < G_N_ELEMENTS(WORDS); i++) {
    if (strstr(name, WORDS[i]))
      return TRUE;
  }
  return FALSE;
}

/* A series is the pictures whose paths differ only in their last number, in the order of that. */
static GPtrArray *
list_series(const GPtrArray *pictures)
{
  g_autoptr(GHashTable) by_start = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < pictures->len; i++) {
    char *path = pictures->pdata[i];
    g_autofree char *ending = g_ascii_strdown(strrchr(path, '.'), -1);
    g_autofree char *start =
        g_strdup_printf("%.*s%s", (int)(find_number(path) - path), path, ending);
    GPtrArray *series = g_hash_table_lookup(by_start, start);

    if (!series) {
      series = g_ptr_array_new();
      g_ptr_array_add(all, series);
      g_hash_table_insert(by_start, g_steal_pointer(&start), series);
    }
    g_ptr_array_add(series, path);
  }
  for (guint i = 0; i < all->len; i++)
    g_ptr_array_sort(all->pdata[i], compare_numbers);
  return all;
}

/* How strongly its names say that a series is the moc's textures, or 0 if it cannot be. */
static int
rate_series(const GPtrArray *series, const char *moc, guint count)
{
  const char *first = series->pdata[0];
  g_autofree char *name = mien_model_file_key(first);
  g_autofree char *folder = g_path_get_dirname(first);
  g_autofree char *folder_name = mien_model_file_key(folder);
  gboolean is_exported = g_str_has_prefix(name, "texture_");

  /* The editor counts from 0, and may export a spare. Under other names a spare may be a rival. */
  if (is_exported ? series->len < count || number_of(first) != 0 : series->len != count)
    return 0;
  for (guint i = 1; i < count; i++) {
    if (number_of(series->pdata[i]) != number_of(first) + i)
      return 0;
  }
  if (is_exported)
    return belongs_to(first, moc) ? 4 : 3;
  if (is_named_after(first, moc) || g_str_has_prefix(folder_name, "texture"))
    return 2;
  return is_illustration(first) ? 0 : 1;
}

static void
refuse_rivals(MienLoader *loader, const GPtrArray *rivals, const char *manifest, const char *moc)
{
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < MIN(rivals->len, MOST_RIVALS_NAMED); i++) {
    const GPtrArray *series = rivals->pdata[i];
    g_autofree char *relative = mien_model_file_relative(series->pdata[0], manifest);
    g_autofree char *quoted = mien_quote(relative);

    g_string_append_printf(names, "%s%s", i > 0 ? " or " : "", quoted);
  }
  mien_loader_report(loader, moc, MIEN_SEVERITY_ERROR, "ambiguous-asset",
                     "no manifest lists its textures, and the first could be %s%s; keep one set",
                     names->str, rivals->len > MOST_RIVALS_NAMED ? " or others" : "");
}

cJSON *
mien_model_infer_textures(MienLoader *loader, const GPtrArray *files, const char *manifest,
                          const char *moc, guint count)
{
  g_autoptr(GPtrArray) pictures = list_candidates(files, MIEN_FILE_PICTURE, moc);
  g_autoptr(GPtrArray) all = list_series(pictures);
  g_autoptr(GPtrArray) best = g_ptr_array_new();
  int best_rating = 2;

  for (guint i = 0; i < all->len; i++) {
    const GPtrArray *series = all->pdata[i];
    /* The editor writes PNG, so another type of the same rank is a copy for the web. */
    int rating =
        2 * rate_series(series, moc, count) + mien_path_has_ending(series->pdata[0], ".png");

    if (rating > best_rating)
      g_ptr_array_set_size(best, 0);
    if (rating >= best_rating) {
      g_ptr_array_add(best, all->pdata[i]);
      best_rating = rating;
    }
  }
  if (best->len > 1)
    refuse_rivals(loader, best, manifest, moc);
  else if (best->len == 0)
    mien_loader_report(loader, moc, MIEN_SEVERITY_ERROR,
                       pictures->len > count ? "ambiguous-asset" : "missing-asset",
                       "no manifest lists its textures; it needs %u, and the pictures in and "
                       "below its folder (%u) have no such set; name them texture_00.png and so on",
                       count, pictures->len);
  if (best->len != 1)
    return NULL;

  const GPtrArray *series = best->pdata[0];
  cJSON *list = cJSON_CreateArray();
  for (guint i = 0; i < count; i++)
    cJSON_AddItemToArray(list, write_path(series->pdata[i], manifest));
  return list;
}
