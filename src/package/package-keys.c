/* The keys of a package's files that would otherwise be passed over in silence. */
#include "base/limit.h"
#include "package/package-reader.h"

gboolean
mien_document_takes_warnings(const MienDocument *document)
{
  return mien_findings_get_length(document->reader->package->findings) <= MIEN_MAX_FINDINGS;
}

void
mien_document_check_keys(MienDocument *document, MienJson json, const char *const *keys)
{
  MIEN_JSON_FOREACH (member, mien_json_first_member(json)) {
    g_autoptr(GError) error = NULL;

    if (mien_document_takes_warnings(document) && !mien_json_check_key(member.key, keys, &error))
      mien_document_report(document, json, MIEN_SEVERITY_WARNING, "unknown-key", "%s",
                           error->message);
  }
}

void
mien_document_check_unread(MienDocument *document, MienJson json, const char *const *keys,
                           const char *reason)
{
  for (; *keys; keys++) {
    if (mien_json_exists(mien_json_get(json, *keys)))
      mien_document_report(document, json, MIEN_SEVERITY_WARNING, "unread-key",
                           "'%s' is not read: %s", *keys, reason);
  }
}
