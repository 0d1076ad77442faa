/* An agent's event format, as a table of rules. The first rule that fits an event acts on it, and
 * an event that none fits is ignored. */
#pragma once

#include "agent/conversation.h"
#include "agent/event.h"

typedef struct MienTracker MienTracker;
typedef struct MienRule MienRule;
typedef struct MienMessage MienMessage;
typedef struct MienField MienField;

typedef struct {
  MienTracker *tracker;
  MienConversation *conversation;
  const MienRule *rule;
  MienEvent *event;
  MienDigest id;   /* at the rule's path */
  MienDigest turn; /* if the event names it */
} MienStep;

typedef void MienAction(const MienStep *step);

#define MIEN_MOST_CONDITIONS 2
#define MIEN_MOST_SIGNS 4
#define MIEN_PROTOCOL_COUNT 10
#define MIEN_UNNAMED_CONVERSATION "default"

/* The value at a path is one of some words, joined by '|'. A '*' ends a word that is a prefix, and
 * alone it fits any value but false. The empty word fits no value at all. A '!' before the
 * words negates them. */
typedef struct {
  const char *path;
  const char *words;
} MienCondition;

gboolean mien_conditions_hold(MienEvent *event, const MienCondition *conditions);

struct MienRule {
  const char *type; /* words, as in a condition */
  MienAction *act;
  MienPhase phase;
  gboolean is_mid_turn; /* after the turn's end such an event is late, and is ignored */
  const char *id;       /* the path of the call, question or message */
  const char *tool;     /* the path of the tool's name */
  MienCondition when[MIEN_MOST_CONDITIONS];
};

typedef struct MienProtocol MienProtocol;

struct MienProtocol {
  const char *title;   /* of the agent, or NULL if many speak this format */
  const char *wrapper; /* a key that the event may be under */
  const char *type_path;
  const char *const *conversation_paths;
  const char *const *turn_paths;    /* optional; a turn that they name ends only once */
  gboolean names_conversation_once; /* later events are of the one last named */
  gboolean ends_with_input;         /* an interrupted turn has no closing event */
  const MienRule *rules;            /* the last has no type */
  const MienField *fields;          /* a language model's format has these in place of rules */
  const MienProtocol *fallback;     /* for events with no type of this one */
  /* An event that meets all the conditions of one sign is of this format, whatever its type. */
  MienCondition signs[MIEN_MOST_SIGNS][MIEN_MOST_CONDITIONS];
};

#define MIEN_PATHS(...) ((const char *const[]){ __VA_ARGS__, NULL })

extern const MienProtocol mien_opencode, mien_claude_code, mien_codex, mien_acp, mien_ag_ui;
extern const MienProtocol mien_gemini, mien_claude_stream;
extern const MienProtocol mien_openai, mien_anthropic, mien_ollama;

/* Their names, in that order. */
extern const char *const mien_protocol_names[];
const MienProtocol *mien_protocol_find(const char *name, GError **error);

gboolean mien_condition_holds(const MienCondition *condition, MienEvent *event);
/* It goes by the format's own signs, and not by those of its fallback. */
gboolean mien_protocol_recognizes(const MienProtocol *protocol, MienEvent *event);
/* The conversation that an event names, or NULL. */
const char *mien_protocol_conversation(const MienProtocol *protocol, MienEvent *event);

/* `is_change` is FALSE if an event only confirmed the status that was last reported. */
typedef void MienReportFunc(const char *conversation, MienStatus status, gboolean is_change,
                            gpointer data);

/* Follows the conversations of one stream through its events. */
struct MienTracker {
  const MienProtocol *protocol;
  MienReportFunc *report;
  gpointer data;
  GQueue conversations; /* the one last heard of is first */
  MienIdMap requests;   /* the conversation of each that awaits a response */
  gboolean hears_prompts;
  gboolean hears_clients; /* Codex's notifications name theirs */
  MienMessage *message;   /* if the format has fields */
};

MienTracker *mien_tracker_new(const MienProtocol *protocol, MienReportFunc *report, gpointer data);
void mien_tracker_free(MienTracker *self);

gboolean mien_tracker_take(MienTracker *self, MienEvent *event, GError **error);
void mien_tracker_finish(MienTracker *self);

/* For actions. The conversation of a step is reported after it in any case. */
MienConversation *mien_tracker_find(MienTracker *self, MienDigest conversation);
void mien_tracker_report(MienTracker *self, MienConversation *conversation);
/* For a gap in the stream. Ends every turn that is under way as idle, unless it has a question. */
void mien_tracker_interrupt(MienTracker *self);

/* The actions that every format shares. This one changes nothing, but shows that the conversation
 * is alive. */
MienAction mien_do_nothing;
/* These go to the rule's phase. */
MienAction mien_do_enter, mien_do_begin_turn, mien_do_end_turn;
/* Goes idle, with nothing left open. */
MienAction mien_do_reset;
/* Listens, and then thinks. */
MienAction mien_do_prompt;
/* These act on the rule's id. */
MienAction mien_do_open_call, mien_do_close_call, mien_do_answer;
