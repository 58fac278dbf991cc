// What the library needs of the system's threads: a thread that nobody waits for, and one lock.
#ifndef COFFER_THREAD_H
#define COFFER_THREAD_H

#include <stdbool.h>

typedef void ThreadJob(void *context);

// The thread gets none of the game's signals. Since it may outlive every client, the library then
// stays in memory even if the game unloads it. False if no thread is to be had.
bool thread_start(ThreadJob *job, void *context);

// Guards all that such threads share with the clients. Nothing that may block is done under it.
void thread_lock(void);
void thread_unlock(void);

#endif
