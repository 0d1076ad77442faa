/* What every suite shares. */
#pragma once

#include <criterion/criterion.h>
#include <mien/mien.h>

#define SECOND G_GINT64_CONSTANT(1000000)

/* Asserts that a call which takes `&error` succeeds, and shows its message if not. */
#define assert_ok(call)                                                                            \
  do {                                                                                             \
    GError *error = NULL;                                                                          \
    gboolean succeeded = !!(call);                                                                 \
    cr_assert(succeeded && !error, "%s: %s", #call, error ? error->message : "no error set");      \
  } while (0)

/* Asserts that a call which takes `&error` fails with a MIEN_ERROR whose message has some text. */
#define assert_fails(call, code, text) assert_fails_in(call, MIEN_ERROR, code, text)

#define assert_fails_in(call, domain, code, text)                                                  \
  do {                                                                                             \
    g_autoptr(GError) error = NULL;                                                                \
    cr_assert(!(call), "%s succeeded", #call);                                                     \
    support_check_error(error, domain, code, text, #call);                                         \
  } while (0)

void support_check_error(const GError *error, GQuark domain, int code, const char *text,
                         const char *call);

/* g_string_append_printf(), with a decimal point in any locale. */
void support_append(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

GBytes *support_bytes(const char *text);

/* A path in the source tree, from its root. */
char *support_source_path(const char *relative);

/* A new, empty folder, which is removed with all that is in it when the variable goes. */
typedef char SupportFolder;
SupportFolder *support_folder_new(void);
void support_folder_free(SupportFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SupportFolder, support_folder_free)

/* Has the fonts of tests/fixtures/fonts. The word "font=pinned" gives it to a look. */
MienCatalog *support_pinned_catalog(void);

/* A new one with the files of tests/fixtures/entries. The word "catalog=entries" gives it to a
 * look. */
MienCatalog *support_entries_catalog(void);

/* A look from words such as "shape=cat face=line line-weight=1.2". */
MienLook *support_look(const char *traits);
/* The same, with state, emotion, eyes, mouth, count, theme, "high-contrast=yes",
 * "right-to-left=yes", "pose=TURN,TILT,ROLL", "gaze=X,Y" and "hud=JSON" (with no spaces) or
 * "hud=none" too. */
MienCharacter *support_character(const char *words);
/* A drawing, from the JSON of its parts. Single quotes stand for double ones. */
MienCharacter *support_character_of_parts(const char *parts);
/* Applies such words to a character, on top of the look that it has. */
void support_direct(MienCharacter *character, const char *words);

MienPicture *support_snapshot(MienCharacter *character, int size);
MienImage *support_render(MienCharacter *character, int size);

/* Red, green, blue and straight alpha. */
const guint8 *support_pixel(const MienImage *image, int x, int y);
gboolean support_images_match(MienImage *a, MienImage *b, guint tolerance);

char **support_list(MienKind kind);
