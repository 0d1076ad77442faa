/* The actions that the rules of every format share. */
#pragma once

#include "agent/tracker.h"

/* Changes nothing, but shows that the conversation is alive. */
MienAction mien_do_nothing;
/* These go to the rule's phase. */
MienAction mien_do_enter, mien_do_begin_turn, mien_do_end_turn;
/* Listens, and then thinks. */
MienAction mien_do_prompt;
/* These act on the rule's id. */
MienAction mien_do_open_call, mien_do_close_call, mien_do_answer;
