#include "resolver.h"

#include "test_server.h"

#include <netdb.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

typedef struct {
    struct addrinfo entry;
    struct sockaddr_in address;
} Found;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static ResolverAnswer next_answer;
static ResolverLog seen;
static int releases;
static LIST(char *) threads; // the folder in /proc of each that has called

void resolver_answer(ResolverAnswer answer) {
    pthread_mutex_lock(&lock);
    next_answer = answer;
    pthread_mutex_unlock(&lock);
}

void resolver_release(void) {
    pthread_mutex_lock(&lock);
    releases++;
    pthread_cond_broadcast(&released);
    pthread_mutex_unlock(&lock);
}

ResolverLog resolver_log(void) {
    pthread_mutex_lock(&lock);
    ResolverLog copy = seen;
    pthread_mutex_unlock(&lock);
    return copy;
}

// NULL if there is none left.
static char *take_thread(void) {
    pthread_mutex_lock(&lock);
    char *folder = threads.count ? threads.at[--threads.count] : NULL;
    pthread_mutex_unlock(&lock);
    return folder;
}

void resolver_reset(void) {
    resolver_answer((ResolverAnswer){.error = EAI_AGAIN});
    resolver_release();
    for (char *folder; (folder = take_thread()); free(folder)) {
        for (int64_t started_ms = test_now_ms(); access(folder, F_OK) == 0;) {
            test_keep_waiting(started_ms, "a look-up's thread to end");
        }
    }
    pthread_mutex_lock(&lock);
    seen = (ResolverLog){0};
    pthread_mutex_unlock(&lock);
}

static char *own_folder(void) {
    char link[64] = "";
    REQUIRE(readlink("/proc/thread-self", link, sizeof link - 1) > 0);
    return alloc_printf("/proc/%s", link);
}

static bool can_take_signal(void) {
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    return !sigismember(&blocked, SIGINT) || !sigismember(&blocked, SIGTERM) ||
           !sigismember(&blocked, SIGALRM) || !sigismember(&blocked, SIGCHLD);
}

static ResolverAnswer await_answer(const char *name) {
    pthread_mutex_lock(&lock);
    ResolverAnswer answer = next_answer;
    LIST_ADD(threads, own_folder());
    seen.calls++;
    seen.could_take_signal |= can_take_signal();
    slice_copy_text(slice_of(name), seen.last_name, sizeof seen.last_name);
    seen.held += answer.is_held;
    for (int before = releases; answer.is_held && releases == before;) {
        pthread_cond_wait(&released, &lock);
    }
    seen.held -= answer.is_held;
    pthread_mutex_unlock(&lock);
    return answer;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((visibility("default"))) int getaddrinfo(const char *name, const char *service,
                                                       const struct addrinfo *wanted,
                                                       struct addrinfo **result) {
    (void)service;
    (void)wanted;
    ResolverAnswer answer = await_answer(name);
    if (answer.error) {
        return answer.error;
    }
    Found *found = alloc_zeroed(ANSWER_HOSTS_MAX, sizeof *found);
    *result = &found->entry;
    for (size_t i = 0; i < ANSWER_HOSTS_MAX && answer.hosts[i]; i++) {
        found[i].address = (struct sockaddr_in){.sin_family = AF_INET,
                                                .sin_addr = {htonl(0x7F000000U | answer.hosts[i])}};
        found[i].entry = (struct addrinfo){.ai_family = AF_INET,
                                           .ai_addr = (struct sockaddr *)&found[i].address,
                                           .ai_addrlen = sizeof found[i].address};
        if (i > 0) {
            found[i - 1].entry.ai_next = &found[i].entry;
        }
    }
    return 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) void freeaddrinfo(struct addrinfo *first) {
    free(first);
}
