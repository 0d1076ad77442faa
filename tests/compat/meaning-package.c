#include "bodies/live2d/model-files.h"
#include "bodies/lowpoly/skinned-mesh.h"
#include "compat/meaning.h"
#include "director/pack.h"

static void
describe_words(GString *text, const char *label, char **words)
{
  g_autofree char *joined = words ? g_strjoinv(" ", words) : NULL;

  support_append(text, "  %s: %s\n", label, or_none(joined));
}

static void
describe_findings(GString *text, const MienFindings *findings)
{
  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    const char *code;

    mien_findings_get_message(findings, i, NULL, &code, NULL);
    support_append(text, "warning %s\n", code);
  }
}

static void
describe_clip_library(GString *text, const MienClipLibrary *clip_library)
{
  for (guint i = 0; i < clip_library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(clip_library->clips, MienListedClip, i);

    support_append(text, "clip %s:%u: %s, %g s\n", listed->group, listed->index, listed->file,
                   listed->clip->duration);
  }
  for (guint i = 0; i < clip_library->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(clip_library->expressions, MienListedExpression, i);

    support_append(text, "expression %s: %s\n", listed->id, listed->file);
  }
}

static void
describe_binding(GString *text, const char *intent, const MienBinding *binding)
{
  static const char *const selections[] = { [MIEN_SELECTION_UNSET] = "-",
                                            [MIEN_SELECTION_FIRST] = "first",
                                            [MIEN_SELECTION_RANDOM] = "random",
                                            [MIEN_SELECTION_WEIGHTED] = "weighted" };

  support_append(text,
                 "%s: selection %s, loop %d, emotion %s, expression %s, fades %g,%g, "
                 "priority %d, interruptible %d\n",
                 intent, selections[binding->selection], binding->loops, or_none(binding->emotion),
                 or_none(binding->expression), binding->fade_in, binding->fade_out,
                 binding->priority, binding->is_interruptible);
  for (guint i = 0; i < binding->motions->len; i++) {
    const MienClipName *name = &g_array_index(binding->motions, MienClipName, i);

    support_append(text, "  motion: file %s, group %s, index %u, weight %g\n", or_none(name->file),
                   or_none(name->group), name->index, name->weight);
  }
  describe_words(text, "fallback", binding->fallback);
}

static void
describe_chain(GString *text, MienCharacter *character, const char *intent)
{
  g_autoptr(MienTrace) trace = NULL;

  assert_ok(trace = mien_character_resolve(character, intent, &error));
  for (guint i = 0; i < mien_trace_get_length(trace); i++) {
    const char *kind;
    gboolean is_found;
    const char *step = mien_trace_get_step(trace, i, &kind, &is_found);

    support_append(text, "  %s %s: %s\n", is_found ? "takes" : "lacks", step, kind);
  }
}

static void
describe_profile(GString *text, MienPackage *package)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  const MienProfile *profile = package->profile;
  const MienLipTuning *lips = &profile->lip_tuning;

  assert_ok(mien_character_set_package(character, package, &error));
  for (const char *const *intent = mien_name_map_names(profile->bindings); *intent; intent++) {
    describe_binding(text, *intent, mien_profile_find(profile, *intent));
    describe_chain(text, character, *intent);
  }
  support_append(text,
                 "lip sync: enabled %d, gain %g, gate %g, curve %g, attack %g, release %g, "
                 "delay %g, weight %g, overwrites %d\n",
                 lips->is_enabled, lips->gain, lips->gate, lips->curve, lips->attack, lips->release,
                 lips->delay, lips->weight, lips->overwrites);
  describe_words(text, "parameters", lips->parameter_ids);
  if (lips->form_id)
    support_append(text, "  form: %s, prefers visemes %d\n", lips->form_id, lips->prefers_visemes);
}

static void
describe_point(GString *text, const char *label, MienVector point)
{
  support_append(text, " %s %g,%g,%g", label, rounded(point.x), rounded(point.y), rounded(point.z));
}

/* A box does not depend on how the quads are cut into triangles. */
static void
describe_tube(GString *text, const MienSkinnedMesh *skinned_mesh, const MienTube *tube)
{
  const MienTriangle *first =
      &g_array_index(skinned_mesh->triangles, MienTriangle, tube->first_triangle);
  MienVector low = { HUGE_VAL, HUGE_VAL, HUGE_VAL };
  MienVector high = { -HUGE_VAL, -HUGE_VAL, -HUGE_VAL };

  for (guint i = 0; i < 3 * tube->triangle_count; i++) {
    MienVector at =
        g_array_index(skinned_mesh->vertices, MienSkinVertex, first[i / 3].vertices[i % 3])
            .position;

    low = (MienVector){ fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z) };
    high = (MienVector){ fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z) };
  }
  support_append(text, "  tube %s: bone %u, %u triangles,", tube->name, tube->bone,
                 tube->triangle_count);
  describe_point(text, "from", low);
  describe_point(text, "to", high);
  g_string_append_c(text, '\n');
}

static void
describe_skinned_mesh(GString *text, const MienSkinnedMesh *skinned_mesh)
{
  support_append(text, "mesh %s: %u triangles, %u vertices, tangents %d\n",
                 or_none(skinned_mesh->name),
                 mien_skinned_mesh_count_triangles(skinned_mesh, FALSE),
                 skinned_mesh->vertices->len, skinned_mesh->wants_tangents);
  for (guint i = 0; i < skinned_mesh->bones->len; i++) {
    const MienBone *bone = &g_array_index(skinned_mesh->bones, MienBone, i);

    support_append(text, "  bone %s: parent %d,", bone->name, bone->parent);
    describe_point(text, "from", bone->head);
    describe_point(text, "to", bone->tail);
    g_string_append_c(text, '\n');
  }
  for (guint i = 0; i < skinned_mesh->tubes->len; i++)
    describe_tube(text, skinned_mesh, &g_array_index(skinned_mesh->tubes, MienTube, i));
}

static void
describe_model(GString *text, const MienModel *model)
{
  support_append(text, "model: %u meshes, %u textures, parameters", model->rig->meshes->mesh_count,
                 model->textures->len);
  for (guint i = 0; i < model->rig->parameter_count; i++)
    support_append(text, " %s", model->rig->parameters[i].id);
  g_string_append_c(text, '\n');
}

void
describe_package(GString *text, MienPackage *package)
{
  support_append(text, "package %s: name %s, type %s\n  voice: %s\n  persona: %s\n", package->id,
                 package->name, package->kind->name, or_none(package->voice),
                 or_none(package->persona));
  if (package->look)
    describe_look(text, package->look);
  if (package->asset)
    support_append(text, "  display: scale %g, offset %g,%g\n", package->display.scale,
                   package->display.offset_x, package->display.offset_y);
  describe_findings(text, package->findings);
  if (g_str_equal(package->kind->name, "lowpoly"))
    describe_skinned_mesh(text, package->asset->data);
  if (mien_asset_get_model(package->asset))
    describe_model(text, mien_asset_get_model(package->asset));
  describe_clip_library(text, package->clip_library);
  if (*package->wardrobe->worn)
    describe_words(text, "wear", package->wardrobe->worn);
  describe_profile(text, package);
}

static void
describe_emotes(GString *text, const char *kind, const GArray *emotes)
{
  for (guint i = 0; i < emotes->len; i++) {
    const MienEmote *emote = &g_array_index(emotes, MienEmote, i);

    support_append(text, "%s %s: emotion %s, %g s\n", kind, emote->name, or_none(emote->emotion),
                   emote->clip ? emote->clip->duration : 0);
  }
}

void
describe_pack(GString *text, const MienPack *pack)
{
  support_append(text, "pack %s: kind %s, extends %s, idle %g s, %u warnings\n", pack->id,
                 mien_pack_get_kind(pack), or_none(pack->extends),
                 pack->idle ? pack->idle->duration : 0, pack->warnings->len);
  describe_emotes(text, "emote", pack->emotes);
  describe_emotes(text, "flavor", pack->flavors);
}
