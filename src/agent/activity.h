/* What kind of work a tool does. */
#pragma once

typedef enum {
  MIEN_ACTIVITY_NONE,
  MIEN_ACTIVITY_READING,
  MIEN_ACTIVITY_SEARCHING,
  MIEN_ACTIVITY_WRITING,
  MIEN_ACTIVITY_RUNNING,
} MienActivity;

/* `tool` may be NULL. Only whole names count: a wrong activity is worse than none. */
MienActivity mien_activity_of_tool(const char *tool);

/* The state that refines `working` in this way, or NULL. */
const char *mien_activity_name(MienActivity activity);
