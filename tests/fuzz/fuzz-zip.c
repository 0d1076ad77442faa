/* Zipped models and packages. Checksums are mended first, so that a change to a file's bytes
 * reaches its reader. */
#include <libdeflate.h>
#include <string.h>

#include "package/package.h"
#include "scratch.h"
#include "show.h"

/* Offsets in the header that comes before each file. */
enum {
  METHOD = 8,
  CHECKSUM = 14,
  PACKED_SIZE = 18,
  NAME_LENGTH = 26,
  EXTRA_LENGTH = 28,
  NAME = 30
};

#define MOST_INFLATED_BYTES (1 << 20)
#define MOST_MENDED 64

static gsize
read_number(const guint8 *bytes, gsize width)
{
  gsize number = 0;

  while (width-- > 0)
    number = number << 8 | bytes[width];
  return number;
}

static guint32
sum_inflated(const guint8 *packed, gsize size)
{
  static guint8 inflated[MOST_INFLATED_BYTES];
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
  gsize length = 0;

  if (libdeflate_deflate_decompress(inflater, packed, size, inflated, sizeof inflated, &length) !=
      LIBDEFLATE_SUCCESS)
    length = 0;
  libdeflate_free_decompressor(inflater);
  return libdeflate_crc32(0, inflated, length);
}

/* libarchive goes by this header's sum where the list at the zip's end has another. */
static void
mend_header(guint8 *header, gsize room)
{
  gsize start = NAME + read_number(header + NAME_LENGTH, 2) + read_number(header + EXTRA_LENGTH, 2);
  gsize size = read_number(header + PACKED_SIZE, 4);

  if (start > room || size > room - start)
    return;

  guint32 sum = header[METHOD] == 0 ? libdeflate_crc32(0, header + start, size)
                                    : sum_inflated(header + start, size);
  guint32 stored = GUINT32_TO_LE(sum);
  memcpy(header + CHECKSUM, &stored, sizeof stored);
}

static GBytes *
mend_checksums(GBytes *input)
{
  gsize size;
  guint8 *zip = g_bytes_unref_to_data(g_bytes_ref(input), &size);

  for (gsize i = 0, mended = 0; i + NAME <= size && mended < MOST_MENDED; i++) {
    if (memcmp(zip + i, "PK\3\4", 4) == 0) {
      mend_header(zip + i, size - i);
      mended++;
    }
  }
  return g_bytes_new_take(zip, size);
}

/* An import writes under these paths, so none may lead out. */
static void
check_files(const MienRoot *root)
{
  g_autoptr(GArray) entries = mien_root_scan(root, "", NULL);

  for (guint i = 0; entries && i < entries->len; i++) {
    const char *path = g_array_index(entries, MienRootEntry, i).path;
    g_autofree char *plain = g_canonicalize_filename(path, "/");
    GError *error = NULL;
    g_autoptr(GBytes) bytes = mien_root_read(root, path, MOST_INFLATED_BYTES, &error);

    g_assert_cmpstr(plain + 1, ==, path);
    fuzz_check_outcome(bytes != NULL, &error);
  }
}

static gboolean
run(GBytes *input)
{
  g_autoptr(GBytes) zip = mend_checksums(input);
  g_autofree char *path = scratch_locate("input.zip");

  scratch_write("input.zip", zip);

  g_autoptr(MienPackage) package = mien_package_read(path, NULL);
  fuzz_check_findings(package->findings);
  if (package->root)
    check_files(package->root);
  if (!mien_findings_check(package->findings, NULL))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  GError *error = NULL;
  if (fuzz_check_outcome(mien_character_set_package(character, package, &error), &error))
    show_still(character);
  return TRUE;
}

const FuzzTarget fuzz_zip = {
  .name = "zip",
  .run = run,
  .seeds = FUZZ_SEEDS(BUILD_ROOT "/tests/fuzz/zip-seeds/*.zip"),
  .is_binary = TRUE,
};
