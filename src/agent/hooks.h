/* What the formats of hooks share, and the outline of an event that `mien hook` sends on. */
#pragma once

#include "agent/protocol.h"

/* Gemini CLI's own names, and those that it shares with Claude Code. It adds a timestamp to all. */
#define MIEN_GEMINI_HOOKS "Before*|After*|PreCompress"
#define MIEN_SHARED_HOOKS "SessionStart|SessionEnd|Notification"

/* Conditions on texts that an agent writes itself, in the place of a prompt or a reply. */
/* clang-format off */
#define MIEN_CLAUDE_TASK_RESULT { "prompt", "<task-notification>*" }
#define MIEN_CODEX_TITLE_THREAD { "input-messages.0", "Generate a concise, single-line task title*" }
#define MIEN_GEMINI_NO_REPLY { "prompt_response", "[no response text]" }
/* clang-format on */

/* The format of an event that comes by itself, from a hook or as a notification; or else NULL. */
const MienProtocol *mien_hook_protocol(MienEvent *event);
/* One line of JSON that the rules read as they do the event, with none of the user's text. */
char *mien_hook_outline(MienEvent *event);
/* The id itself, or a hash of one that is long or not plain ASCII. */
char *mien_hook_plain_id(const char *id);

/* A digest of the event's subagent, tool and input. */
MienDigest mien_hook_digest_use(MienEvent *event);
/* Opens a call, so that an event with no id for it can find it by its tool and input. */
void mien_hook_open_call(const MienStep *step, MienDigest call);
/* That open call, or else the last one to the tool if it is open, or else no digest. */
MienDigest mien_hook_find_call(const MienStep *step);
