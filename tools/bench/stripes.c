#include "stripes.h"

#include "failure.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { STRIPES_FOR_A_THREAD = 4 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    pthread_t *helpers;
    int users, helper_count;
    bool stops;

    bool (*work)(void *state, int stripe);
    void *state;
    int waiting, unfinished;
    bool succeeded;
} pool = { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER };

int stripes_threads(void)
{
    return pool.helper_count + 1;
}

int stripes_count(void)
{
    return pool.helper_count ? STRIPES_FOR_A_THREAD * stripes_threads() : 1;
}

int stripe_top(int stripe, int height)
{
    return stripe == stripes_count() ? height
                                     : (int)((int64_t)height * stripe / stripes_count()) & ~1;
}

/* With the lock held. */
static void take_stripes(void)
{
    while (pool.waiting > 0) {
        const int stripe = stripes_count() - pool.waiting--;
        pthread_mutex_unlock(&pool.lock);
        const bool worked = pool.work(pool.state, stripe);
        pthread_mutex_lock(&pool.lock);
        pool.succeeded &= worked;
        if (--pool.unfinished == 0)
            pthread_cond_signal(&pool.is_done);
    }
}

static void *help(void *unused)
{
    pthread_mutex_lock(&pool.lock);
    for (take_stripes(); !pool.stops; take_stripes())
        pthread_cond_wait(&pool.has_work, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
    return unused;
}

int stripes_start(climg_context *context)
{
    climg_device_info device = CLIMG_INIT(climg_device_info);
    if (!succeeded(climg_context_device(context, &device)))
        return 0;
    if (pool.users++ > 0)
        return stripes_threads();
    const int threads =
        device.kind == CLIMG_DEVICE_CPU ? device.compute_units : (int)sysconf(_SC_NPROCESSORS_ONLN);
    pool.stops = false;
    pool.helpers = zeroed_array((size_t)threads, sizeof *pool.helpers);
    for (; pool.helper_count < threads - 1; pool.helper_count++)
        if (pthread_create(&pool.helpers[pool.helper_count], NULL, help, NULL) != 0) {
            stripes_stop();
            return fail("cannot start %d threads", threads);
        }
    return threads;
}

void stripes_stop(void)
{
    if (--pool.users > 0)
        return;
    pthread_mutex_lock(&pool.lock);
    pool.stops = true;
    pthread_cond_broadcast(&pool.has_work);
    pthread_mutex_unlock(&pool.lock);
    while (pool.helper_count > 0)
        pthread_join(pool.helpers[--pool.helper_count], NULL);
    free(pool.helpers);
}

bool stripes_run(bool (*work)(void *state, int stripe), void *state)
{
    pthread_mutex_lock(&pool.lock);
    pool.work = work;
    pool.state = state;
    pool.waiting = pool.unfinished = stripes_count();
    pool.succeeded = true;
    pthread_cond_broadcast(&pool.has_work);
    take_stripes();
    while (pool.unfinished > 0)
        pthread_cond_wait(&pool.is_done, &pool.lock);
    const bool worked = pool.succeeded;
    pthread_mutex_unlock(&pool.lock);
    return worked;
}
