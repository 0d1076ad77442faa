#include "bodies/live2d/draw-order.h"

#include <string.h>

/* Cubism 2 does not draw a mesh that is fainter. */
#define FAINTEST_CUBISM_2_MESH 0.01F

void
mien_draw_order_init(MienDrawOrder *order, const MienRig *rig)
{
  const MienMeshSet *set = rig->meshes;

  *order = (MienDrawOrder){
    .rig = rig,
    .mesh_orders = g_new0(int, set->mesh_count),
    .part_orders = g_new0(int, rig->part_count),
    .positions = g_new(int, set->mesh_count),
    .steps = g_new0(MienMeshStep, set->mesh_count + 2 * set->layer_count),
    .sorted = g_new0(guint64, rig->works->items->len + 1),
    .spare = g_new0(guint64, rig->works->items->len + 1),
  };
  for (guint i = 0; i < set->mesh_count; i++)
    order->positions[i] = -1;
}

void
mien_draw_order_clear(MienDrawOrder *order)
{
  g_free(order->mesh_orders);
  g_free(order->part_orders);
  g_free(order->positions);
  g_free(order->steps);
  g_free(order->sorted);
  g_free(order->spare);
}

/* qsort() may allocate. */
static void
merge_sort(guint64 *keys, guint64 *spare, guint count)
{
  guint half = count / 2;

  if (count < 2)
    return;
  merge_sort(keys, spare, half);
  merge_sort(keys + half, spare, count - half);
  if (keys[half - 1] <= keys[half])
    return;

  memcpy(spare, keys, half * sizeof *keys);
  for (guint left = 0, right = half, to = 0; left < half; to++)
    keys[to] = right < count && keys[right] < spare[left] ? keys[right++] : spare[left++];
}

static const MienOrderItem *
item_at(const MienDrawOrder *order, guint index)
{
  return &g_array_index(order->rig->works->items, MienOrderItem, index);
}

static void
sort_group(MienDrawOrder *order, const MienOrderGroup *group)
{
  for (guint i = group->items.first; i < group->items.first + group->items.count; i++) {
    const MienOrderItem *item = item_at(order, i);
    const int *orders = item->group == MIEN_RIG_NONE ? order->mesh_orders : order->part_orders;
    gint64 clamped = MAX(MIN(orders[item->object], group->max_order), group->min_order);

    order->sorted[i] = (guint64)(clamped - G_MININT) << 32 | i;
  }
  merge_sort(order->sorted + group->items.first, order->spare, group->items.count);
}

static void
add_step(MienDrawOrder *order, MienMeshStepKind kind, guint index)
{
  order->steps[order->step_count++] = (MienMeshStep){ kind, index };
}

static void
lay_out_mesh(MienDrawOrder *order, guint mesh, const MienTint *tint)
{
  gboolean is_too_faint =
      order->rig->generation == MIEN_CUBISM_2 && tint->opacity < FAINTEST_CUBISM_2_MESH;

  order->positions[mesh] = order->next_position++;
  if (tint->is_active && !is_too_faint)
    add_step(order, MIEN_MESH_STEP_DRAW, mesh);
}

static void
lay_out_group(MienDrawOrder *order, guint index, const MienTint *mesh_tints,
              const MienTint *layer_tints)
{
  const MienOrderGroup *group = &order->rig->works->groups[index];

  sort_group(order, group);
  for (guint i = 0; i < group->items.count; i++) {
    const MienOrderItem *item = item_at(order, (guint32)order->sorted[group->items.first + i]);
    gboolean shows_layer;
    guint layer;

    if (item->group == MIEN_RIG_NONE) {
      lay_out_mesh(order, item->object, &mesh_tints[item->object]);
      continue;
    }

    layer = order->rig->works->parts[item->object].layer;
    shows_layer = layer != MIEN_RIG_NONE && layer_tints[layer].is_active;
    if (layer != MIEN_RIG_NONE)
      order->next_position++;
    if (shows_layer)
      add_step(order, MIEN_MESH_STEP_BEGIN_LAYER, layer);
    lay_out_group(order, item->group, mesh_tints, layer_tints);
    if (shows_layer)
      add_step(order, MIEN_MESH_STEP_END_LAYER, layer);
  }
}

void
mien_draw_order_update(MienDrawOrder *order, const MienTint *mesh_tints,
                       const MienTint *layer_tints)
{
  order->step_count = 0;
  order->next_position = 0;
  if (order->rig->works->group_count > 0)
    lay_out_group(order, 0, mesh_tints, layer_tints);
}
