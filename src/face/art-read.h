/* Reads art, and the pieces that badges share with it. */
#pragma once

#include "face/art.h"

/* Reads the `pieces` of an object, but for their anchors. Only a badge's can be cut out, and only
 * art's have tones and depths. Returns an array of `count`, even if the reader fails. */
MienPiece *mien_pieces_read(MienJson object, gboolean is_badge, guint *count);
void mien_pieces_free(MienPiece *pieces, guint count);
