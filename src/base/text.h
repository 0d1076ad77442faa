/* Bytes to text. They are UTF-8, or what their byte order mark says, with any line ends. The text
 * is UTF-8 with "\n". */
#pragma once

#include <glib.h>

#define MIEN_UTF8_MARK "\xef\xbb\xbf"
#define MIEN_ZERO_BYTE_PROBLEM "a zero byte is not text; UTF-16 needs its byte order mark"

/* For a whole file, which must be valid. `source` names it in errors. */
char *mien_text_decode(GBytes *bytes, const char *source, GError **error);

/* For a stream, which may be cut anywhere. It refuses nothing: bad UTF-8 and zero bytes pass
 * through, and a bad unit of another encoding becomes U+FFFD. */
typedef struct MienDecoder MienDecoder;

MienDecoder *mien_decoder_new(void);
void mien_decoder_free(MienDecoder *self);
GString *mien_decoder_feed(MienDecoder *self, const char *chunk, gsize length, gboolean is_last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienDecoder, mien_decoder_free)

/* Fails with MIEN_ERROR_INVALID_DATA, as "source:line:column: problem". */
gboolean mien_text_fail_at(const char *source, const char *text, const char *place,
                           const char *problem, GError **error);
