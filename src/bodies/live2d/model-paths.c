#include "bodies/live2d/model-paths.h"

#include <string.h>

#include "base/address.h"
#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/model-find.h"

/* Such a path is from a web server or from the maker's disk. Its longest end that is a file counts,
 * beside the manifest or else at the top of the root. */
static gboolean
find_by_end(const MienRoot *root, const char *manifest, const char *written, char **found)
{
  g_auto(GStrv) names = g_strsplit_set(written, "/\\", -1);
  guint count = g_strv_length(names);
  const char *const starts[] = { manifest, NULL };

  for (guint first = count - MIN(count, MIEN_MAX_SCAN_LEVELS + 1); first < count; first++) {
    g_autofree char *end = g_strjoinv("/", names + first);

    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
      if (mien_root_resolve(root, starts[i], end, found) == MIEN_PATH_FILE)
        return TRUE;
      g_clear_pointer(found, g_free);
    }
  }
  return FALSE;
}

MienPathKind
mien_model_resolve(const MienRoot *root, const char *manifest, const char *written, char **found)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(written));
  MienPathKind kind = mien_root_resolve(root, manifest, written, found);

  if (kind == MIEN_PATH_ABSENT && !g_str_equal(trimmed, written))
    kind = mien_root_resolve(root, manifest, trimmed, found);
  if (kind == MIEN_PATH_ABSOLUTE && find_by_end(root, manifest, trimmed, found))
    return MIEN_PATH_FILE;
  return kind;
}

char *
mien_model_describe_misspelling(const char *manifest, const char *written, const char *found)
{
  g_autofree char *folder = mien_model_file_folder(manifest);
  g_autofree char *slashed = g_strdelimit(g_strdup(written), "\\", '/');
  g_autofree char *joined = g_strconcat("/", folder, slashed, NULL);
  g_autofree char *plain = g_canonicalize_filename(joined, "/");
  g_autofree char *actual = mien_model_file_relative(found, manifest);
  g_autofree char *quoted = mien_quote(actual);

  if (*slashed == '/' || g_uri_peek_scheme(slashed))
    return g_strdup_printf("%s, and is taken to be %s", mien_path_kind_describe(MIEN_PATH_ABSOLUTE),
                           quoted);
  if (g_str_equal(plain + strspn(plain, "/"), found))
    return NULL;
  return g_strdup_printf("is %s on disk, which differs in its folder, letter case, spaces or "
                         "Unicode form",
                         quoted);
}

static gboolean
names_file_outside(const MienRoot *root, const char *manifest, const cJSON *json)
{
  g_autofree char *folder = mien_model_file_folder(manifest);
  g_autofree char *found = NULL;

  if (cJSON_IsString(json) && strpbrk(json->valuestring, "/\\") &&
      mien_model_resolve(root, manifest, json->valuestring, &found) == MIEN_PATH_FILE)
    return !g_str_has_prefix(found, folder);
  for (const cJSON *child = json ? json->child : NULL; child; child = child->next) {
    if (names_file_outside(root, manifest, child))
      return TRUE;
  }
  return FALSE;
}

char *
mien_model_address(const MienRoot *root, const char *manifest, const cJSON *json)
{
  g_autofree char *plain = mien_root_locate(root, manifest);

  if (g_file_test(plain, G_FILE_TEST_IS_REGULAR) && !names_file_outside(root, manifest, json))
    return g_steal_pointer(&plain);
  return mien_address_of(root, manifest);
}

/* How many folders a path from the top of the root goes above it. */
static int
measure_climb(const char *path)
{
  g_auto(GStrv) names = g_strsplit_set(path, "/\\", -1);
  int level = 0;
  int highest = 0;

  for (char **name = names; *name; name++) {
    if (g_str_equal(g_strstrip(*name), ".."))
      level++;
    else if (**name && !g_str_equal(*name, "."))
      level--;
    highest = MAX(highest, level);
  }
  return highest;
}

static int
measure_highest_climb(const char *folder, const cJSON *json)
{
  g_autofree char *path = g_strconcat(folder, cJSON_GetStringValue(json), NULL);
  int highest = measure_climb(path);

  for (const cJSON *child = json->child; child; child = child->next) {
    int climb = measure_highest_climb(folder, child);

    highest = MAX(highest, climb);
  }
  return highest;
}

char *
mien_model_wider_address(const MienRoot *root, const char *manifest, const cJSON *json)
{
  g_autofree char *folder = mien_model_file_folder(manifest);

  return mien_address_widen(root, manifest, (guint)measure_highest_climb(folder, json));
}
