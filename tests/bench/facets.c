/* A low-poly character's frame against a mark's. docs/performance.md has the method. */
#include <mien/mien.h>
#include <stdlib.h>

#include "bodies/lowpoly/skinned-mesh.h"
#include "measure.h"
#include "package/package.h"
#include "team.h"

#define ROUNDS 15
#define FRAMES 20
#define SIDE 128

typedef struct {
  MienCharacter *characters[TEAM];
  MienSource *sources[TEAM];
  gint64 frame;
} Troupe;

/* With no package they are marks. */
static Troupe
troupe_new(MienPackage *package, MienFraming framing)
{
  Troupe troupe = { 0 };

  for (gsize i = 0; i < TEAM; i++) {
    g_autofree char *key = g_strdup_printf("agent-%zu", i);
    g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);
    MienCharacter *character = troupe.characters[i] = mien_character_new(NULL);

    mien_character_set_package(character, package, NULL);
    mien_character_set_look(character, look);
    mien_character_set_framing(character, framing);
    mien_character_set_state(character, team_state((int)i), NULL);
    mien_character_end_state_after(character, MIEN_NEVER);
    troupe.sources[i] = mien_source_new(character);
  }
  return troupe;
}

static void
troupe_clear(Troupe *troupe)
{
  for (int i = 0; i < TEAM; i++) {
    g_object_unref(troupe->sources[i]);
    g_object_unref(troupe->characters[i]);
  }
}

/* Returns the microseconds that one character's frame takes. */
static double
time_frames(Troupe *troupe)
{
  double start = processor_microseconds();

  for (int frame = 0; frame < FRAMES; frame++, troupe->frame++) {
    for (int i = 0; i < TEAM; i++) {
      mien_character_advance(troupe->characters[i], troupe->frame * FRAME_MICROSECONDS);
      mien_source_draw(troupe->sources[i], SIDE, 1);
    }
  }
  return (processor_microseconds() - start) / (FRAMES * TEAM);
}

static void
print_cell(MienPackage *package, MienFraming framing)
{
  Troupe marks = troupe_new(NULL, framing);
  Troupe statues = troupe_new(package, framing);
  double mark_times[ROUNDS];
  double times[ROUNDS];
  double ratios[ROUNDS];

  for (int i = 0; i < ROUNDS; i++) {
    mark_times[i] = time_frames(&marks);
    times[i] = time_frames(&statues);
    ratios[i] = times[i] / mark_times[i];
  }
  g_print(" %.1f (%.0f, %.0f) |", median(ratios, ROUNDS), median(times, ROUNDS),
          median(mark_times, ROUNDS));
  troupe_clear(&marks);
  troupe_clear(&statues);
}

int
main(int argc, char **argv)
{
  g_print("| Mark frames (microseconds: facets, mark) | Triangles | Whole | Portrait "
          "|\n|---|---|---|---|\n");
  for (int i = 1; i < argc; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(MienPackage) package = mien_package_new_from_path(argv[i], &error);

    if (!package || !g_str_equal(package->kind->name, "lowpoly")) {
      g_printerr("%s\n", error ? error->message : "not a low-poly spec");
      return EXIT_FAILURE;
    }
    g_print("| %s | %u |", mien_package_get_id(package),
            ((MienSkinnedMesh *)package->asset->data)->triangles->len);
    print_cell(package, MIEN_FRAMING_WHOLE);
    print_cell(package, MIEN_FRAMING_PORTRAIT);
    g_print("\n");
  }
  return EXIT_SUCCESS;
}
