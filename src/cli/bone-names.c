#include "cli/bone-names.h"

#include <string.h>

/* As fold() spells them, with the best first. */
static const char *const NAMES[CLI_BONE_COUNT][10] = {
  [CLI_BONE_HIPS] = { "hips", "pelvis" },
  [CLI_BONE_CHEST] = { "upperchest", "chest", "spine2", "spine003", "spine1", "spine002",
                       "spine001", "spine" },
  [CLI_BONE_HEAD] = { "head", "spine006" },
  [CLI_BONE_LEFT_ARM] = { "leftupperarm", "leftarm", "lupperarm", "upperarml" },
  [CLI_BONE_RIGHT_ARM] = { "rightupperarm", "rightarm", "rupperarm", "upperarmr" },
  [CLI_BONE_LEFT_HAND] = { "lefthand", "lhand", "handl", "leftlowerarm", "leftforearm", "llowerarm",
                           "lowerarml", "forearml" },
  [CLI_BONE_RIGHT_HAND] = { "righthand", "rhand", "handr", "rightlowerarm", "rightforearm",
                            "rlowerarm", "lowerarmr", "forearmr" },
};

/* "mixamorig:LeftArm" is "leftarm", and "J_Bip_L_UpperArm" is "lupperarm". */
static char *
fold(const char *name)
{
  static const char *const prefixes[] = { "mixamorig", "jbipc", "jbip", "def" };
  GString *folded = g_string_new(NULL);

  for (; *name; name++) {
    if (*name == ':' || *name == '|')
      g_string_truncate(folded, 0);
    else if (g_ascii_isalnum(*name))
      g_string_append_c(folded, g_ascii_tolower(*name));
  }
  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
    if (g_str_has_prefix(folded->str, prefixes[i]))
      g_string_erase(folded, 0, (gssize)strlen(prefixes[i]));
  }
  return g_string_free(folded, FALSE);
}

/* A mesh may be called "Head" as well, so only nodes without one count. */
static GHashTable *
index_nodes(const struct aiNode *root)
{
  GHashTable *nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GQueue waiting = G_QUEUE_INIT;

  for (const struct aiNode *node = root; node; node = g_queue_pop_head(&waiting)) {
    g_autofree char *name = fold(node->mName.data);

    if (node->mNumMeshes == 0 && !g_hash_table_contains(nodes, name))
      g_hash_table_insert(nodes, g_steal_pointer(&name), (gpointer)node);
    for (guint i = 0; i < node->mNumChildren; i++)
      g_queue_push_tail(&waiting, node->mChildren[i]);
  }
  return nodes;
}

void
cli_find_bones(const struct aiNode *root, const struct aiNode *bones[CLI_BONE_COUNT])
{
  g_autoptr(GHashTable) nodes = index_nodes(root);

  for (int bone = 0; bone < CLI_BONE_COUNT; bone++) {
    bones[bone] = NULL;
    for (const char *const *name = NAMES[bone]; *name && !bones[bone]; name++)
      bones[bone] = g_hash_table_lookup(nodes, *name);
  }
}
