#include "host.h"

#include "support/shuffle.h"
#include "support/support.h"

#define FRAMES_A_CHANGE 8
#define PLAIN_FRAME_MICROSECONDS 16667
#define SPEECH_RATE 8000

static const char *const PACKAGES[] = { "demos/packages/quill", "demos/packages/sorrel",
                                        "demos/lowpoly/serpent.spec.py" };
static const char *const PACKS[] = { "default", "mellow", "perky" };
/* From 90, a HUD has a caption. */
static const int SIDES[] = { 16, 32, 48, 96 };

struct Troupe {
  MienPackage *packages[G_N_ELEMENTS(PACKAGES)];
};

struct Host {
  const Troupe *troupe;
  Shuffle *shuffle;
  MienCharacter *character;
  MienSource *source;
  MienStage *stage;
  MienArbiter *arbiter;
  char *conversation;
  MienDirectiveFilter *filter;
  gint64 now;
  int side;
};

Troupe *
troupe_new(void)
{
  Troupe *troupe = g_new(Troupe, 1);

  for (gsize i = 0; i < G_N_ELEMENTS(PACKAGES); i++) {
    g_autofree char *path = support_source_path(PACKAGES[i]);

    assert_ok(troupe->packages[i] = mien_package_new_from_path(path, &error));
  }
  return troupe;
}

void
troupe_free(Troupe *troupe)
{
  for (gsize i = 0; i < G_N_ELEMENTS(PACKAGES); i++)
    mien_package_unref(troupe->packages[i]);
  g_free(troupe);
}

static int
below(Host *host, int end)
{
  return g_rand_int_range(host->shuffle->rand, 0, end);
}

static void
change_trait(Host *host)
{
  shuffle_change(host->shuffle, host->character);
}

/* No key comes twice, so anything that is kept for a key piles up. The seed still sets the shape.
 */
static void
change_agent(Host *host)
{
  const char *shape = shuffle_name(host->shuffle, MIEN_KIND_SHAPE);
  const char *series = shuffle_name(host->shuffle, MIEN_KIND_SERIES);
  g_autofree char *words = g_strdup_printf("key=agent-%" G_GINT64_FORMAT " shape=%s series=%s",
                                           host->now, shape, series);

  support_direct(host->character, words);
  support_direct(host->character, "font=pinned");
}

static void
change_body(Host *host)
{
  gsize choice = (gsize)below(host, 4 * G_N_ELEMENTS(PACKAGES));
  MienPackage *package = choice < G_N_ELEMENTS(PACKAGES) ? host->troupe->packages[choice] : NULL;

  assert_ok(mien_character_set_package(host->character, package, &error));
  change_agent(host);
}

static void
change_packs(Host *host)
{
  g_autoptr(MienPack) pack = mien_pack_new_built_in(PACKS[below(host, G_N_ELEMENTS(PACKS))], NULL);

  if (below(host, 4) == 0)
    mien_character_clear_packs(host->character);
  else
    mien_character_add_pack(host->character, pack);
}

static void
change_view(Host *host)
{
  host->side = SIDES[below(host, G_N_ELEMENTS(SIDES))];
  mien_source_set_stage(host->source, below(host, 2) ? host->stage : NULL);
  mien_character_set_reduced_motion(host->character, below(host, 10) == 0);
  mien_character_set_breathing(host->character, below(host, 2));
}

static void
perform(Host *host)
{
  const char *gesture = shuffle_name(host->shuffle, MIEN_KIND_GESTURE);
  const char *emotion = shuffle_name(host->shuffle, MIEN_KIND_EMOTION);

  assert_ok(mien_character_play_gesture(host->character, gesture, below(host, 101), &error));
  assert_ok(mien_character_set_emotion(host->character, emotion, &error));
}

static void
poke(Host *host)
{
  mien_character_poke(host->character);
}

static void
speak(Host *host)
{
  guint8 noise[SPEECH_RATE / 2];

  for (gsize i = 0; i < sizeof noise; i++)
    noise[i] = (guint8)below(host, 256);

  g_autoptr(GBytes) samples = g_bytes_new(noise, sizeof noise);
  assert_ok(mien_character_queue_speech(host->character, samples, MIEN_SAMPLE_FORMAT_S16LE, 1,
                                        SPEECH_RATE, &error));
}

static void
reply(Host *host)
{
  static const char *const chunks[] = {
    "Hello ", "<!--mien:happy:wave-->", "<!--live2d:sad:slow-->", "<!--", "mien:confused", "-->",
    "\n"
  };

  mien_directive_filter_feed(host->filter, chunks[below(host, G_N_ELEMENTS(chunks))], -1);
  if (below(host, 20) == 0) {
    mien_directive_filter_finish(host->filter);
    mien_character_end_reply(host->character);
  }
}

/* No conversation comes back. A question never expires, so a host must end the last one. */
static void
arbitrate(Host *host)
{
  g_autofree char *conversation = g_strdup_printf("%" G_GINT64_FORMAT, host->now / (9 * SECOND));
  const char *state = shuffle_name(host->shuffle, MIEN_KIND_STATE);

  mien_arbiter_advance(host->arbiter, host->now);
  if (host->conversation && !g_str_equal(host->conversation, conversation))
    assert_ok(mien_arbiter_report(host->arbiter, host->conversation, "idle", &error));
  g_free(host->conversation);
  host->conversation = g_strdup(conversation);
  assert_ok(mien_arbiter_report(host->arbiter, conversation, state, &error));
  assert_ok(
      mien_character_set_state(host->character, mien_arbiter_get_state(host->arbiter), &error));
}

static void
take_a_still(Host *host)
{
  g_autoptr(MienPicture) picture = support_snapshot(host->character, host->side);
  g_autoptr(GBytes) file = NULL;

  assert_ok(file = mien_picture_encode(picture, (MienPictureFormat)below(host, 2), &error));
}

static void
sleep_a_while(Host *host)
{
  host->now += below(host, 120) * SECOND;
}

static void
change_anything(Host *host)
{
  static void (*const changes[])(Host *) = {
    change_trait, change_trait, change_trait, change_trait, change_trait,  change_trait,
    change_agent, change_body,  change_packs, change_view,  perform,       poke,
    speak,        reply,        arbitrate,    take_a_still, sleep_a_while,
  };

  changes[below(host, G_N_ELEMENTS(changes))](host);
}

static void
play_cue(MienCharacter *character, const char *expression, const char *motion)
{
  mien_character_play_cue(character, expression, motion, NULL);
}

Host *
host_new(const Troupe *troupe, guint32 seed)
{
  Host *host = g_new(Host, 1);
  MienCharacter *character = support_character("font=pinned");

  *host = (Host){
    .troupe = troupe,
    .shuffle = shuffle_new(seed),
    .character = character,
    .source = mien_source_new(character),
    .stage = mien_stage_new(),
    .arbiter = mien_arbiter_new(),
    .filter = mien_directive_filter_new(),
    .side = SIDES[0],
  };
  g_signal_connect_swapped(host->filter, "cue", G_CALLBACK(play_cue), character);
  change_body(host);
  return host;
}

void
host_free(Host *host)
{
  g_object_unref(host->filter);
  g_object_unref(host->arbiter);
  g_free(host->conversation);
  g_object_unref(host->source);
  g_object_unref(host->stage);
  g_object_unref(host->character);
  shuffle_free(host->shuffle);
  g_free(host);
}

static guint
hash_frame(Host *host, guint hash)
{
  gsize size;
  const guint32 *pixels = (gconstpointer)mien_source_get_pixels(host->source, &size);

  for (gsize i = 0; i < size / sizeof *pixels; i++) {
    guint32 pixel = pixels[i];
    guint32 alpha = pixel >> 24;

    if ((pixel >> 16 & 0xff) > alpha || (pixel >> 8 & 0xff) > alpha || (pixel & 0xff) > alpha)
      cr_assert_fail("%08x is not premultiplied, at %" G_GINT64_FORMAT, pixel, host->now);
    hash = hash * 33 + pixel;
  }
  return hash;
}

guint
host_play(Host *host, guint frames)
{
  guint hash = 0;

  for (guint frame = 0; frame < frames; frame++) {
    if (below(host, FRAMES_A_CHANGE) == 0)
      change_anything(host);
    host->now += below(host, 2 * PLAIN_FRAME_MICROSECONDS);
    mien_character_advance(host->character, host->now);
    mien_source_draw(host->source, host->side, 1);
    hash = hash_frame(host, hash);
  }
  return hash;
}

void
host_restart(Host *host, guint32 seed)
{
  g_rand_set_seed(host->shuffle->rand, seed);
  assert_ok(mien_character_set_package(host->character, NULL, &error));
  /* That unpinned the font, and the system's would be loaded whenever chance next drew text. */
  support_direct(host->character, "font=pinned");
  mien_character_clear_packs(host->character);
  mien_character_settle(host->character);
  mien_source_set_stage(host->source, NULL);
  mien_source_draw(host->source, SIDES[0], 1);
}
