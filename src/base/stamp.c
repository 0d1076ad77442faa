#include "base/stamp.h"

#include <libdeflate.h>
#include <stdint.h>

/* A file up to this size can be written twice within one tick of a disk's clock. */
#define QUICKLY_WRITTEN_BYTES (1 << 20)

GStatBuf
mien_stamp_status(const char *path)
{
  GStatBuf status;

  return g_stat(path, &status) == 0 ? status : (GStatBuf){ 0 };
}

gboolean
mien_stamp_needs_bytes(const GStatBuf *status)
{
  return status->st_size <= QUICKLY_WRITTEN_BYTES;
}

char *
mien_stamp_make(const char *path, const GStatBuf *status, GBytes *bytes)
{
  gsize size = 0;
  const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;

  if (!mien_stamp_needs_bytes(status))
    return g_strdup_printf("%s %ju %jd %jd.%ld", path, (uintmax_t)status->st_ino,
                           (intmax_t)status->st_size, (intmax_t)status->st_ctim.tv_sec,
                           status->st_ctim.tv_nsec);
  return bytes ? g_strdup_printf("%s %zu %x", path, size, libdeflate_crc32(0, data, size))
               : g_strdup("unreadable");
}
