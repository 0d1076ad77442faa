#include "agent/activity.h"

#include "base/name.h"

#define TOOLS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* One list serves every format, as agents borrow each other's names. It also has Codex's item
 * types and ACP's tool kinds. */
static const struct {
  const char *name;
  const char *const *tools;
} ACTIVITIES[] = {
  [MIEN_ACTIVITY_NONE] = { NULL, NULL },
  [MIEN_ACTIVITY_READING] = { "reading", TOOLS("read", "read_file", "notebook_read", "view",
                                               "fetch", "web_fetch") },
  [MIEN_ACTIVITY_SEARCHING] = { "searching", TOOLS("search", "grep", "glob", "ls", "list",
                                                   "web_search", "code_search", "file_search") },
  [MIEN_ACTIVITY_WRITING] = { "writing", TOOLS("write", "write_file", "edit", "edit_file",
                                               "multi_edit", "notebook_edit", "patch",
                                               "apply_patch", "file_change", "delete", "move") },
  [MIEN_ACTIVITY_RUNNING] = { "running", TOOLS("bash", "shell", "powershell", "execute",
                                               "command_execution", "run_command") },
};

MienActivity
mien_activity_of_tool(const char *tool)
{
  for (guint i = MIEN_ACTIVITY_NONE + 1; tool && i < G_N_ELEMENTS(ACTIVITIES); i++) {
    if (mien_name_index(ACTIVITIES[i].tools, tool) >= 0)
      return (MienActivity)i;
  }
  return MIEN_ACTIVITY_NONE;
}

const char *
mien_activity_name(MienActivity activity)
{
  return ACTIVITIES[activity].name;
}
