#include "bodies/live2d/part-groups.h"

#include "bodies/live2d/lenient-json.h"

#define USUAL_FADE 0.5
/* The most that may show through two parts in the middle of a fade. */
#define MAX_SEE_THROUGH 0.15
#define CUBISM_3_SWITCH_THRESHOLD 0.001

/* Leaves out a part that the rig does not have. */
static void
read_choice(const MienRig *rig, MienJson json, gboolean is_old, gboolean is_first, GArray *choices)
{
  const char *id = mien_lenient_string(mien_lenient_get(json, is_old ? "id" : "Id"));
  int part = *id ? mien_rig_find_part(rig, id) : -1;
  MienPartChoice choice = { .part = (guint)part, .switch_initial = is_old || is_first };

  if (part < 0)
    return;

  GArray *links = g_array_new(FALSE, FALSE, sizeof(guint));
  MIEN_JSON_FOREACH (link,
                     mien_lenient_first_item(mien_lenient_get(json, is_old ? "link" : "Link"))) {
    part = mien_json_is_string(link) ? mien_rig_find_part(rig, mien_lenient_string(link)) : -1;
    if (part >= 0)
      g_array_append_val(links, part);
  }
  choice.link_count = links->len;
  choice.links = (guint *)g_array_free(links, FALSE);
  choice.switch_id =
      g_strconcat(mien_part_curve_prefix(is_old ? MIEN_CUBISM_2 : MIEN_CUBISM_3), id, NULL);
  g_array_append_val(choices, choice);
}

MienPartGroups *
mien_part_groups_read(GBytes *bytes, const char *source, const MienRig *rig, GError **error)
{
  g_autoptr(MienJsonReader) json = mien_json_reader_new(bytes, source);
  g_autoptr(MienPartGroups) groups = g_new0(MienPartGroups, 1);
  MienJson root = mien_json_reader_root(json);
  MienJson old_list = mien_json_get(root, "parts_visible");
  gboolean is_old = mien_json_exists(old_list);
  double fade = mien_lenient_number(root, "FadeInTime", -1);
  GArray *choices = g_array_new(FALSE, FALSE, sizeof(MienPartChoice));
  GArray *group_ends = g_array_new(FALSE, FALSE, sizeof(guint));

  mien_json_check_format(root, MIEN_FORMAT_POSE);
  MIEN_JSON_FOREACH (group,
                     mien_json_first_item(is_old ? old_list : mien_json_get(root, "Groups"))) {
    guint start = choices->len;

    MIEN_JSON_FOREACH (member,
                       mien_lenient_first_item(is_old ? mien_lenient_get(group, "group") : group))
      read_choice(rig, member, is_old, choices->len == start, choices);
    if (choices->len > start)
      g_array_append_val(group_ends, choices->len);
  }

  groups->generation = is_old ? MIEN_CUBISM_2 : MIEN_CUBISM_3;
  groups->fade = fade < 0 ? USUAL_FADE : fade;
  groups->choice_count = choices->len;
  groups->choices = (MienPartChoice *)g_array_free(choices, FALSE);
  groups->group_count = group_ends->len;
  groups->group_ends = (guint *)g_array_free(group_ends, FALSE);
  return mien_json_reader_finish(json, error) ? g_steal_pointer(&groups) : NULL;
}

void
mien_part_groups_free(MienPartGroups *groups)
{
  for (guint i = 0; i < groups->choice_count; i++) {
    g_free(groups->choices[i].links);
    g_free(groups->choices[i].switch_id);
  }
  g_free(groups->choices);
  g_free(groups->group_ends);
  g_free(groups);
}

static gboolean
is_on(const MienPartGroups *groups, double value)
{
  return groups->generation == MIEN_CUBISM_2 ? value != 0 : value > CUBISM_3_SWITCH_THRESHOLD;
}

static double
most_for_others(double shown)
{
  return shown * (1 - shown) > MAX_SEE_THROUGH ? 1 - MAX_SEE_THROUGH / (1 - shown) : 1 - shown;
}

static gboolean
update_group(const MienPartGroups *groups, guint start, guint end, const double *switches,
             double seconds, float *opacities)
{
  guint chosen = start;
  float shown = 1;

  while (chosen < end && !is_on(groups, switches[chosen]))
    chosen++;
  if (chosen == end)
    chosen = start;
  else if (groups->fade > 0)
    shown =
        (float)mien_clamp(opacities[groups->choices[chosen].part] + seconds / groups->fade, 0, 1);

  for (guint i = start; i < end; i++) {
    float *opacity = &opacities[groups->choices[i].part];

    *opacity = fminf(*opacity, (float)most_for_others(shown));
  }
  /* Last, in case the group lists its part twice. */
  opacities[groups->choices[chosen].part] = shown;
  return shown < 1;
}

gboolean
mien_part_groups_update(const MienPartGroups *groups, const double *switches, double seconds,
                        float *part_opacities)
{
  gboolean is_fading = FALSE;

  seconds = mien_clamp(seconds, 0, HUGE_VAL);
  for (guint i = 0; i < groups->group_count; i++)
    is_fading |= update_group(groups, i > 0 ? groups->group_ends[i - 1] : 0, groups->group_ends[i],
                              switches, seconds, part_opacities);
  for (guint i = 0; i < groups->choice_count; i++) {
    const MienPartChoice *choice = &groups->choices[i];

    for (guint link = 0; link < choice->link_count; link++)
      part_opacities[choice->links[link]] = part_opacities[choice->part];
  }
  return is_fading;
}
