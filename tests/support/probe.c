#include "support/probe.h"

#include "support/support.h"

double
probe_parameter(MienCharacter *character, const char *id)
{
  MienMixer *mixer = mien_character_mixer(character);
  const MienBody *body = mien_mixer_body(mixer);
  int index = mien_parameter_find(body->parameters, body->parameter_count, id);

  cr_assert_geq(index, 0, "no parameter %s", id);
  return mien_mixer_values(mixer)[index];
}

GArray *
probe_parameters(MienCharacter *character)
{
  MienMixer *mixer = mien_character_mixer(character);

  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), mien_mixer_values(mixer),
                             mien_mixer_body(mixer)->parameter_count);
}

GPtrArray *
probe_nodes(MienNodeRange range)
{
  GPtrArray *nodes = g_ptr_array_new();
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    if (node->kind == MIEN_NODE_GROUP)
      g_ptr_array_extend_and_steal(nodes, probe_nodes(children));
    else
      g_ptr_array_add(nodes, (gpointer)node);
  }
  return nodes;
}

static void
add_edges(MienNodeRange range, GArray *edges)
{
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    if (node->kind == MIEN_NODE_PATH)
      mien_edges_add(edges, mien_scene_path(range.scene, node), node->style.pen);
    else if (node->kind == MIEN_NODE_GROUP && !node->style.filled)
      add_edges(children, edges);
  }
}

GArray *
probe_edges(MienNodeRange range)
{
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(MienEdge));

  add_edges(range, edges);
  return edges;
}

MienBox
probe_bounds(const MienScene *scene, const MienNode *node)
{
  g_autoptr(GArray) edges = mien_edges_new(mien_scene_path(scene, node), node->style.pen);

  return mien_edges_bounds(edges);
}
