#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-character.h>

G_BEGIN_DECLS

#define MIEN_TYPE_REPLY (mien_reply_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienReply, mien_reply, MIEN, REPLY, GObject)

MIEN_API
MienReply *mien_reply_new(MienCharacter *character, const char *format, GError **error);

MIEN_API
char *mien_reply_feed(MienReply *self, const char *chunk, gssize length);
MIEN_API
char *mien_reply_feed_text(MienReply *self, const char *text);
MIEN_API
char *mien_reply_feed_event(MienReply *self, const char *json, GError **error);

MIEN_API
char *mien_reply_finish(MienReply *self);
MIEN_API
void mien_reply_cancel(MienReply *self);
MIEN_API
void mien_reply_fail(MienReply *self);

MIEN_API
const char *mien_reply_get_text(MienReply *self);
MIEN_API
const char *mien_reply_get_state(MienReply *self);

G_END_DECLS
