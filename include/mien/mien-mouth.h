#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

typedef struct MienMouth MienMouth;

/**
 * MienMouth:
 * @width: Half the width, 0 to 4.
 * @bend: The bow, -3 to 3. Positive smiles.
 * @open: The height of the opening, 0 to 4.
 * @wave: The amplitude of one sine ripple across the width, -2 to 2.
 * @skew: Moves the apex of the bow towards a corner, -1 (left) to 1 (right).
 * @dy: The offset from the resting place, -2 to 2. Positive is down.
 *
 * A mouth as six numbers, in eye radii. Any blend of two mouths is a mouth.
 */
struct MienMouth {
  double width;
  double bend;
  double open;
  double wave;
  double skew;
  double dy;
};

#define MIEN_TYPE_MOUTH (mien_mouth_get_type())

MIEN_API
GType mien_mouth_get_type(void);
MIEN_API
MienMouth *mien_mouth_copy(const MienMouth *self);
MIEN_API
void mien_mouth_free(MienMouth *self);
MIEN_API
gboolean mien_mouth_parse(const char *text, MienMouth *mouth, GError **error);
MIEN_API
void mien_mouth_blend(const MienMouth *self, const MienMouth *other, double amount,
                      MienMouth *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienMouth, mien_mouth_free)

G_END_DECLS
