#include "cli/interrupt.h"

#include <signal.h>

static const int SIGNALS[] = { SIGINT, SIGTERM, SIGHUP };

static struct sigaction former_actions[G_N_ELEMENTS(SIGNALS)];
static volatile sig_atomic_t caught;

static void
remember(int number)
{
  caught = number;
}

void
cli_hold_interrupts(void)
{
  /* Without SA_RESTART, a signal also ends a write that waits on a pipe. */
  struct sigaction action = { .sa_handler = remember };

  sigemptyset(&action.sa_mask);
  for (gsize i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
    sigaction(SIGNALS[i], NULL, &former_actions[i]);
    /* What nohup has turned off stays off. */
    if (former_actions[i].sa_handler != SIG_IGN)
      sigaction(SIGNALS[i], &action, NULL);
  }
}

gboolean
cli_is_interrupted(void)
{
  return caught != 0;
}

void
cli_release_interrupts(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
    sigaction(SIGNALS[i], &former_actions[i], NULL);
  if (caught)
    (void)raise(caught);
}
