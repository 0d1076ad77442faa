/* A root that is a zip, or a folder in one. A path leads into a zip as into a folder. */
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/root-private.h"

/* The record that ends a zip which has no comment. */
#define END_RECORD_BYTES 22
#define NESTING_PROBLEM "is an archive inside a zip; unpack the outer one first"

char *
mien_root_find_archive(const char *path)
{
  g_autofree char *file = g_strdup(path);

  for (char *slash; !g_file_test(file, G_FILE_TEST_EXISTS) && (slash = strrchr(file, '/'));)
    *slash = '\0';
  if (!g_file_test(file, G_FILE_TEST_IS_REGULAR))
    return NULL;

  const char *type = mien_file_type_describe_path(file);
  return (type && g_str_has_suffix(type, " archive")) || mien_path_is_archive(file)
             ? g_steal_pointer(&file)
             : NULL;
}

/* Whether some bytes of a file are these. A negative offset is from its end. */
static gboolean
has_bytes(const char *path, long offset, const char *bytes, gsize length)
{
  FILE *stream = g_fopen(path, "rbe");
  gboolean matches = stream && fseek(stream, offset, offset < 0 ? SEEK_END : SEEK_SET) == 0;

  for (gsize i = 0; matches && i < length; i++)
    matches = fgetc(stream) == bytes[i];
  if (stream)
    (void)fclose(stream);
  return matches;
}

/* The first part has a mark, and the last one's end record has a number other than 0. Those between
 * have only their names. */
static gboolean
is_split(const char *path)
{
  return g_regex_match_simple("\\.(z|zip\\.)[0-9]+$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
         has_bytes(path, 0, "PK\7\10", 4) ||
         (has_bytes(path, -END_RECORD_BYTES, "PK\5\6", 4) &&
          !has_bytes(path, -END_RECORD_BYTES, "PK\5\6\0\0", 6));
}

/* Of any file whose list of entries it cannot find, libarchive says only that it is unknown. */
static char *
diagnose(const char *path)
{
  const char *type = mien_file_type_describe_path(path);

  if (is_split(path))
    return g_strdup("this is one part of a split zip; unpack the parts, and give the folder");
  if (has_bytes(path, 0, "PK\5\6", 4))
    return g_strdup("this zip is empty");
  if (has_bytes(path, -END_RECORD_BYTES, "PK\5\6", 4))
    return NULL;
  if (has_bytes(path, 0, "PK\3\4", 4))
    return g_strdup("this zip is cut short; download it again");
  if (type && !g_str_has_suffix(type, " archive"))
    return g_strdup_printf("this is %s, not a zip", type);
  return g_strdup_printf("this is %s%snot a zip; unpack it, and give the folder", type ? type : "",
                         type ? ", " : "");
}

static MienRoot *
open_whole(const char *archive, GError **error)
{
  g_autoptr(GError) failure = NULL;
  g_autoptr(MienZip) zip = mien_zip_open(archive, &failure);

  if (zip)
    return mien_root_new_backed(&mien_zip_backing, archive, "", zip);

  g_autofree char *shown = g_filename_display_name(archive);
  g_autofree char *cause =
      g_error_matches(failure, MIEN_ERROR, MIEN_ERROR_INVALID_DATA) ? diagnose(archive) : NULL;
  if (cause)
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: %s", shown, cause);
  else
    g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

MienRoot *
mien_root_new_in_archive(const char *archive, const char *path, char **name, GError **error)
{
  g_autoptr(MienRoot) whole = open_whole(archive, error);
  g_autofree char *inner = g_strconcat(".", path + strlen(archive), NULL);
  g_autofree char *found = NULL;

  *name = NULL;
  if (!whole)
    return NULL;

  MienPathKind kind = mien_root_resolve(whole, NULL, inner, &found);
  if (kind == MIEN_PATH_FOLDER)
    return mien_root_new_below(whole, found);
  if (kind == MIEN_PATH_FILE && !mien_path_is_archive(found)) {
    *name = g_steal_pointer(&found);
    return g_steal_pointer(&whole);
  }

  g_autofree char *shown = g_filename_display_name(path);
  mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s %s", shown,
            kind == MIEN_PATH_FILE ? NESTING_PROBLEM : mien_path_kind_describe(kind));
  return NULL;
}

/* The zip knows a folder with no slash after it. */
static char *
path_in_zip(const MienRoot *root, const char *path)
{
  char *full = mien_root_full_path(root, path);

  if (g_str_has_suffix(full, "/"))
    *strrchr(full, '/') = '\0';
  return full;
}

MienRoot *
mien_root_new_below(const MienRoot *root, const char *folder)
{
  g_autofree char *given = mien_root_locate(root, folder);
  g_autofree char *base = path_in_zip(root, folder);

  return mien_root_new_backed(&mien_zip_backing, given, base, root->zip);
}

gboolean
mien_root_is_zipped(const MienRoot *root)
{
  return root->zip != NULL;
}

char *
mien_root_explain_nesting(const MienRoot *root)
{
  g_autoptr(GArray) entries = root->zip ? mien_root_scan(root, "", NULL) : NULL;

  for (guint i = 0; entries && i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;

    if (mien_path_is_archive(path)) {
      g_autofree char *quoted = mien_quote(path);

      return g_strdup_printf("; %s %s", quoted, NESTING_PROBLEM);
    }
  }
  return g_strdup("");
}

static MienPathKind
classify(const MienRoot *root, const char *path)
{
  g_autofree char *full = path_in_zip(root, path);

  return mien_zip_classify(root->zip, full);
}

static gboolean
list(const MienRoot *root, const char *folder, GPtrArray *names, GError **error)
{
  g_autofree char *full = path_in_zip(root, folder);

  mien_zip_list(root->zip, full, names);
  return TRUE;
}

static gsize
measure(const MienRoot *root, const char *path)
{
  g_autofree char *full = path_in_zip(root, path);

  return mien_zip_measure(root->zip, full);
}

static GBytes *
read_file(const MienRoot *root, const char *path, gsize limit, MienReadUse use, GError **error)
{
  if (!mien_root_check_size(root, path, limit, error))
    return NULL;

  g_autofree char *full = path_in_zip(root, path);
  g_autofree char *shown = mien_root_display_name(root, path);
  GBytes *bytes = mien_zip_read(root->zip, full, error);
  if (!bytes)
    g_prefix_error(error, "%s: ", shown);
  return bytes;
}

const MienRootBacking mien_zip_backing = { classify, list, measure, read_file };
