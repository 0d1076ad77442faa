#include "agent/actions.h"

void
mien_do_nothing(const MienStep *step)
{
}

void
mien_do_enter(const MienStep *step)
{
  mien_conversation_enter(step->conversation, step->rule->phase);
}

void
mien_do_begin_turn(const MienStep *step)
{
  mien_conversation_begin_turn(step->conversation, step->rule->phase);
}

void
mien_do_end_turn(const MienStep *step)
{
  mien_conversation_end_turn(step->conversation, step->rule->phase);
}

void
mien_do_prompt(const MienStep *step)
{
  mien_conversation_begin_turn(step->conversation, MIEN_PHASE_LISTENING);
  mien_tracker_report(step->tracker, step->conversation);
  mien_conversation_enter(step->conversation, MIEN_PHASE_THINKING);
}

void
mien_do_open_call(const MienStep *step)
{
  mien_conversation_open_call(step->conversation, step->id,
                              mien_event_string(step->event, step->rule->tool));
}

void
mien_do_close_call(const MienStep *step)
{
  mien_conversation_close_call(step->conversation, step->id);
}

void
mien_do_answer(const MienStep *step)
{
  mien_conversation_answer(step->conversation, step->id);
}
