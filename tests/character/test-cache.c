/* The cache of loaded bodies, with a kind that counts its loads, and then with real models. */
#include <unistd.h>

#include "character/model-folder.h"
#include "package/package.h"

#define AVATARS 20

MODEL_SUITE(cache);

static int loads, frees;
static gsize weight;
/* If there are any, a load says that it has begun, and waits to be let go. */
static GAsyncQueue *begun, *gate;

static gpointer
load_counted(MienLoader *loader)
{
  g_atomic_int_inc(&loads);
  if (gate) {
    g_async_queue_push(begun, loader);
    g_async_queue_pop(gate);
  }
  loader->asset->weight = weight;
  return &loads;
}

static void
free_counted(gpointer data)
{
  g_atomic_int_inc(&frees);
}

static const MienBodyKind COUNTED = { .name = "counted",
                                      .load = load_counted,
                                      .free = free_counted };

static MienAsset *
get(const char *path, GCancellable *cancellable)
{
  g_autoptr(MienRoot) root = mien_root_new(".", NULL);
  g_autoptr(MienFindings) findings = mien_findings_new();

  return mien_asset_get(&COUNTED, root, path, MIEN_LOAD_TO_DRAW, findings, cancellable);
}

static gpointer
get_a(gpointer cancellable)
{
  return get("a", cancellable);
}

/* Returns once the thread is inside its load. */
static GThread *
begin_load(GCancellable *cancellable)
{
  put("a", "a");
  begun = g_async_queue_new();
  gate = g_async_queue_new();

  GThread *thread = g_thread_new(NULL, get_a, cancellable);
  g_async_queue_pop(begun);
  return thread;
}

static void
open_gate(void)
{
  for (int i = 0; i < AVATARS; i++)
    g_async_queue_push(gate, gate);
}

static gboolean
has_loaded(GThread *thread)
{
  MienAsset *asset = g_thread_join(thread);
  gboolean is_valid = mien_findings_check(asset->findings, NULL);

  mien_asset_unref(asset);
  return is_valid;
}

Test(cache, loads_that_overlap_are_one)
{
  GThread *threads[AVATARS] = { begin_load(NULL) };

  for (int i = 1; i < AVATARS; i++)
    threads[i] = g_thread_new(NULL, get_a, NULL);
  open_gate();
  for (int i = 0; i < AVATARS; i++)
    cr_assert(has_loaded(threads[i]));
  cr_assert_eq(loads, 1);
}

Test(cache, a_cancelled_load_fails_no_other)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  GThread *first = begin_load(cancellable);
  GThread *second = g_thread_new(NULL, get_a, NULL);

  g_cancellable_cancel(cancellable);
  open_gate();
  cr_assert_not(has_loaded(first));
  cr_assert(has_loaded(second));
}

Test(cache, a_cancelled_wait_ends_before_the_load)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  GThread *first = begin_load(NULL);
  GThread *second = g_thread_new(NULL, get_a, cancellable);

  g_cancellable_cancel(cancellable);
  cr_assert_not(has_loaded(second));
  open_gate();
  cr_assert(has_loaded(first));
}

Test(cache, evicts_only_what_nobody_uses)
{
  MienAsset *kept[8];

  put("a", "a");
  put("b", "b");
  weight = (gsize)300 << 20;
  for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
    kept[i] = get(i % 2 ? "b" : "a", NULL);
  cr_assert(loads == 2 && frees == 0);

  for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
    mien_asset_unref(kept[i]);
  cr_assert_eq(frees, 1);
  mien_asset_unref(get("b", NULL));
  cr_assert_eq(loads, 2);
}

Test(cache, keeps_only_a_few_small_ones)
{
  for (int i = 0; i < 20; i++) {
    g_autofree char *name = g_strdup_printf("%d", i);

    put(name, "");
    mien_asset_unref(get(name, NULL));
  }
  cr_assert_eq(loads - frees, 16);
}

static gpointer
load_package(gpointer path)
{
  return mien_package_new_from_path(path, NULL);
}

Test(cache, packages_of_one_path_share_their_model)
{
  GThread *threads[AVATARS];
  g_autoptr(GPtrArray) packages =
      g_ptr_array_new_with_free_func((GDestroyNotify)mien_package_unref);

  put_model("m/", "", "");
  for (int i = 0; i < AVATARS; i++)
    threads[i] = g_thread_new(NULL, load_package, (gpointer) "m");
  for (int i = 0; i < AVATARS; i++) {
    MienPackage *package = g_thread_join(threads[i]);

    g_ptr_array_add(packages, package);
    cr_assert_eq(package->asset, ((MienPackage *)packages->pdata[0])->asset);
  }
}

Test(cache, spellings_share_a_model_but_not_their_warnings)
{
  put_model("m/", "", "");
  put("m/odd.motion3.json", "{");
  cr_assert_eq(symlink("m", "link"), 0);

  g_autoptr(MienPackage) first = mien_package_new_from_path("m/", NULL);
  g_autoptr(MienPackage) second = mien_package_new_from_path("./link/pip.model3.json", NULL);
  const char *path;
  const char *message = mien_findings_get_message(second->findings, 0, NULL, NULL, &path);
  cr_assert_eq(first->asset, second->asset);
  cr_assert_str_eq(path, "./link/odd.motion3.json");
  cr_assert(g_str_has_prefix(message, "./link/odd.motion3.json:"), "%s", message);
}

Test(cache, a_model_in_use_is_loaded_again_when_a_file_changes)
{
  put_model("m/", "", "");
  put_clip("m/a.motion3.json");

  g_autoptr(MienPackage) before = mien_package_new_from_path("m", NULL);
  put("m/a.motion3.json", "{");

  g_autoptr(MienPackage) after = mien_package_new_from_path("m", NULL);
  cr_assert_eq(before->clip_library->clips->len, 1);
  cr_assert_eq(after->clip_library->clips->len, 0);
}

#ifndef WITHOUT_LOWPOLY
Test(cache, packages_of_one_spec_share_their_mesh)
{
  g_autofree char *path = support_source_path("demos/lowpoly/humanoid.spec.py");
  g_autoptr(MienPackage) first = mien_package_new_from_path(path, NULL);
  g_autoptr(MienPackage) second = mien_package_new_from_path(path, NULL);

  cr_assert_eq(first->asset, second->asset);
}

Test(cache, a_spec_has_its_bindings_checked_as_a_mark_does)
{
  g_autofree char *path = support_source_path("demos/lowpoly/humanoid.spec.py");
  g_autoptr(MienPackage) bare = mien_package_new_from_path(path, NULL);
  g_autoptr(MienPackage) edited = NULL;
  const char *code;

  assert_ok(edited = mien_package_edit(
                bare,
                "{\"id\": \"a\", \"avatar\": {\"type\": \"lowpoly\", \"modelAssetId\": "
                "\"humanoid.spec.py\","
                " \"gestures\": {\"nod\": {\"motions\": [{\"group\": \"Gone\"}]}}}}",
                &error));
  mien_findings_get_message(edited->findings, 0, NULL, &code, NULL);
  cr_assert_str_eq(code, "missing-clip");
}
#endif
