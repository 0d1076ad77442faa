/* What the fuzzer and the replay of its seeds share. A broken promise aborts. */
#pragma once

#include <mien/mien.h>

typedef struct {
  const char *name;
  /* Returns whether the input was accepted. */
  gboolean (*run)(GBytes *input);
  /* Patterns of files beside those in seeds/NAME/, ended by NULL. */
  const char *const *seeds;
  gboolean is_binary;
} FuzzTarget;

#define FUZZ_SEEDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define FUZZ_OWN_SEEDS SOURCE_ROOT "/tests/fuzz/seeds/"
#define FUZZ_FIXTURES SOURCE_ROOT "/tests/fixtures/"
#define FUZZ_PACKAGES SOURCE_ROOT "/demos/packages/"
#define FUZZ_MODELS BUILD_ROOT "/tests/live2d/"

extern const FuzzTarget fuzz_catalog, fuzz_directives, fuzz_entries, fuzz_events, fuzz_image,
    fuzz_live2d, fuzz_moc, fuzz_moc3, fuzz_mtn, fuzz_package, fuzz_path, fuzz_spec, fuzz_svg,
    fuzz_zip;

/* Ended by NULL. */
extern const FuzzTarget *const fuzz_targets[];

GPtrArray *fuzz_target_list_seeds(const FuzzTarget *target);

/* Up to the first zero byte. */
char *fuzz_dup_text(GBytes *input);
gboolean fuzz_mentions(GBytes *input, const char *text);

/* Every message must be fit to show. */
void fuzz_check_message(const char *message);
void fuzz_check_findings(const MienFindings *findings);

/* A reader gives either a result or an error. Clears the error. */
static inline gboolean
fuzz_check_outcome(gboolean succeeded, GError **error)
{
  g_assert_true(!succeeded == (*error != NULL));
  if (*error)
    fuzz_check_message((*error)->message);
  g_clear_error(error);
  return succeeded;
}
