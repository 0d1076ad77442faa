/* Follows the conversations of one stream through its events. */
#pragma once

#include "agent/protocol.h"

/* `is_change` is FALSE if an event only bore out the status that was last reported. */
typedef void MienReportFunc(const char *conversation, MienStatus status, gboolean is_change,
                            gpointer data);

struct MienTracker {
  const MienProtocol *protocol;
  MienReportFunc *report;
  gpointer data;
  GQueue conversations; /* the one last heard of is first */
  MienLedger requests;  /* the conversation of each that awaits a response */
  gboolean hears_prompts;
};

MienTracker *mien_tracker_new(const MienProtocol *protocol, MienReportFunc *report, gpointer data);
void mien_tracker_free(MienTracker *self);

gboolean mien_tracker_take(MienTracker *self, MienEvent *event, GError **error);
void mien_tracker_finish(MienTracker *self);

/* For actions. The conversation of a step is reported after it in any case. */
MienConversation *mien_tracker_find(MienTracker *self, MienDigest conversation);
void mien_tracker_report(MienTracker *self, MienConversation *conversation);
/* Ends every turn that is under way as idle. */
void mien_tracker_interrupt(MienTracker *self);
