#include "signals.h"

#include <climg/io.h>

#include <pthread.h>
#include <signal.h>
#include <string.h>

/* Every thread blocks these, also the driver's, so they reach only the one that waits for them. */
static sigset_t interruptions;

static void *await_interruption(void *unused)
{
    int number = 0;
    if (sigwait(&interruptions, &number) != 0)
        return unused;
    climg_abandon_writes();
    /* Dying of the signal itself tells a shell to stop its loop. */
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interruptions, NULL);
    raise(number);
    return unused;
}

outcome guard_writes(void)
{
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
    signal(SIGPIPE, SIG_IGN);
    sigemptyset(&interruptions);
    for (int i = 0; i < LENGTH_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) /* nohup */
            sigaddset(&interruptions, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &interruptions, NULL);
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, await_interruption, NULL);
    if (error)
        return failure("cannot start a thread: %s", strerror(error));
    pthread_detach(thread);
    return SUCCEEDED;
}
