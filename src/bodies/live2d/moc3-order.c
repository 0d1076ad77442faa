/* A .moc3's draw order groups, which have to make a tree. */
#include "base/limit.h"
#include "bodies/live2d/moc3.h"

enum {
  ITEM_IS_MESH,
  ITEM_IS_PART
};

/* What has been listed so far. */
typedef struct {
  guint8 *meshes, *parts;
  guint8 *group_depths; /* 0 for one that is not in another */
} Seen;

static void
note_once(Moc3 *moc, guint row, guint8 *is_seen, guint object)
{
  if (moc->builder->error)
    return;
  if (is_seen[object])
    mien_moc3_fail(moc, ITEM_OBJECT, row, "%u is listed twice", object);
  is_seen[object] = TRUE;
}

static guint
read_inner_group(Moc3 *moc, guint row, guint outer, guint8 *depths)
{
  guint inner = mien_moc3_row(moc, ITEM_GROUP, row, TABLE_GROUP);

  if (inner <= outer || depths[inner] > 0)
    mien_moc3_fail(moc, ITEM_GROUP, row, "group %u is used twice, or in a cycle", inner);
  else if (depths[outer] == MIEN_MAX_MOC_DEPTH)
    mien_rig_builder_exceed(moc->builder, "draw order groups nest more than %d deep",
                            MIEN_MAX_MOC_DEPTH);
  else
    depths[inner] = (guint8)(depths[outer] + 1);
  return inner;
}

static void
read_item(Moc3 *moc, guint row, guint group, const Seen *seen)
{
  gint32 type = mien_moc3_integer(moc, ITEM_TYPE, row);
  MienOrderItem item = { 0, MIEN_RIG_NONE };

  if (type == ITEM_IS_MESH) {
    item.object = mien_moc3_row(moc, ITEM_OBJECT, row, TABLE_MESH);
    note_once(moc, row, seen->meshes, item.object);
  } else if (type == ITEM_IS_PART) {
    item.object = mien_moc3_row(moc, ITEM_OBJECT, row, TABLE_PART);
    note_once(moc, row, seen->parts, item.object);
    item.group = read_inner_group(moc, row, group, seen->group_depths);
  } else {
    mien_moc3_fail(moc, ITEM_TYPE, row, "%d is neither a mesh nor a part", type);
  }
  mien_rig_builder_append(moc->builder, moc->builder->works->items, &item);
}

void
mien_moc3_read_order_groups(Moc3 *moc)
{
  MienRigBuilder *builder = moc->builder;
  MienRigWorks *works = builder->works;
  guint count = moc->counts[TABLE_GROUP];
  g_autofree guint8 *meshes = mien_rig_builder_allocate(builder, moc->counts[TABLE_MESH], 1);
  g_autofree guint8 *parts = mien_rig_builder_allocate(builder, moc->counts[TABLE_PART], 1);
  g_autofree guint8 *depths = mien_rig_builder_allocate(builder, count, 1);
  Seen seen = { meshes, parts, depths };

  works->groups = mien_rig_builder_allocate(builder, count, sizeof(MienOrderGroup));
  works->group_count = count;
  MIEN_RIG_FOR (builder, group, count) {
    MienRigRange items = mien_moc3_range(moc, GROUP_FIRST_ITEM, group, TABLE_ITEM);

    works->groups[group].items = (MienRigRange){ works->items->len, items.count };
    works->groups[group].min_order = mien_moc3_integer(moc, GROUP_MIN_ORDER, group);
    works->groups[group].max_order = mien_moc3_integer(moc, GROUP_MAX_ORDER, group);
    MIEN_RIG_FOR (builder, i, items.count)
      read_item(moc, items.first + i, group, &seen);
  }
}
