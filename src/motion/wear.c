#include "motion/wear.h"

#include "base/maths.h"

typedef struct {
  MienExpression *expression;
  int *indices; /* for each of its modifiers, the parameter or -1 */
  gboolean is_on;
  double from, start, end; /* of its last fade: the weight, and the times */
} Item;

struct MienWear {
  const MienBody *body;
  GPtrArray *items; /* in the order that they apply */
};

static Item *
item_new(const MienBody *body, MienExpression *expression)
{
  const GArray *modifiers = expression->modifiers;
  Item *item = g_new0(Item, 1);

  item->expression = mien_expression_ref(expression);
  item->indices = g_new(int, modifiers->len);
  for (guint i = 0; i < modifiers->len; i++)
    item->indices[i] = mien_parameter_match(body->parameters, body->parameter_count,
                                            g_array_index(modifiers, MienModifier, i).id);
  return item;
}

static void
item_free(gpointer data)
{
  Item *item = data;

  mien_expression_unref(item->expression);
  g_free(item->indices);
  g_free(item);
}

static gboolean
item_shows(gconstpointer item, gconstpointer expression)
{
  return ((const Item *)item)->expression == expression;
}

static double
item_weight(const Item *item, double now)
{
  if (now >= item->end)
    return item->is_on;

  double along = (now - item->start) / (item->end - item->start);
  return mien_lerp(item->from, item->is_on, 0.5 - 0.5 * cos(G_PI * along));
}

/* It starts from where it is, so a change of mind in the middle of a fade does not jump. */
static void
item_toggle(Item *item, double now)
{
  item->from = item_weight(item, now);
  item->is_on = !item->is_on;
  item->start = now;
  item->end = now + (item->is_on ? item->expression->fade_in : item->expression->fade_out);
}

MienWear *
mien_wear_new(const MienBody *body)
{
  MienWear *wear = g_new(MienWear, 1);

  *wear = (MienWear){ body, g_ptr_array_new_with_free_func(item_free) };
  return wear;
}

void
mien_wear_free(MienWear *wear)
{
  g_ptr_array_unref(wear->items);
  g_free(wear);
}

/* Gives each expression an item, in their order. The other items keep their places among those. */
static void
arrange(MienWear *wear, const GPtrArray *expressions)
{
  guint next = 0;

  for (guint i = 0; i < expressions->len; i++) {
    guint at;

    if (!g_ptr_array_find_with_equal_func(wear->items, expressions->pdata[i], item_shows, &at))
      g_ptr_array_insert(wear->items, (int)next++, item_new(wear->body, expressions->pdata[i]));
    else if (at < next)
      g_ptr_array_insert(wear->items, (int)next - 1, g_ptr_array_steal_index(wear->items, at));
    else
      next = at + 1;
  }
}

gboolean
mien_wear_change(MienWear *wear, const GPtrArray *expressions, double now, gboolean cut)
{
  gboolean has_begun = FALSE;

  if (expressions)
    arrange(wear, expressions);
  for (guint i = wear->items->len; i-- > 0;) {
    Item *item = wear->items->pdata[i];
    gboolean is_wanted =
        expressions && g_ptr_array_find((GPtrArray *)expressions, item->expression, NULL);

    if (item->is_on != is_wanted) {
      item_toggle(item, now);
      has_begun = !cut;
    }
    if (cut)
      item->end = now;
    if (!item->is_on && now >= item->end)
      g_ptr_array_remove_index(wear->items, i);
  }
  return has_begun;
}

static void
apply_item(const MienBody *body, const Item *item, double weight, double *values)
{
  const GArray *modifiers = item->expression->modifiers;

  for (guint i = 0; weight > 0 && i < modifiers->len; i++) {
    const MienModifier *modifier = &g_array_index(modifiers, MienModifier, i);
    int index = item->indices[i];

    if (index >= 0)
      values[index] = mien_parameter_confine(&body->parameters[index],
                                             mien_modifier_apply(modifier, values[index], weight));
  }
}

void
mien_wear_apply(const MienWear *wear, double now, double *values)
{
  for (guint i = 0; i < wear->items->len; i++)
    apply_item(wear->body, wear->items->pdata[i], item_weight(wear->items->pdata[i], now), values);
}

double
mien_wear_weight(const MienWear *wear, const MienExpression *expression, double now)
{
  guint at;

  if (!g_ptr_array_find_with_equal_func(wear->items, expression, item_shows, &at))
    return 0;
  return item_weight(wear->items->pdata[at], now);
}

gboolean
mien_wear_is_fading(const MienWear *wear, double now)
{
  for (guint i = 0; i < wear->items->len; i++) {
    if (now < ((const Item *)wear->items->pdata[i])->end)
      return TRUE;
  }
  return FALSE;
}
