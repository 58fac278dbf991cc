#include "workers.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t id; // 0 once it has ended
    FILE *result;
} Worker;

static Worker start(Job job, const void *context, int index) {
    Worker worker = {.result = tmpfile()};
    REQUIRE(worker.result != NULL);
    worker.id = fork();
    REQUIRE(worker.id >= 0);
    if (worker.id == 0) {
        Coverage coverage = {0};
        job(context, index, &coverage);
        bool is_written = fwrite(&coverage, sizeof coverage, 1, worker.result) == 1;
        exit(is_written ? EXIT_SUCCESS : EXIT_FAILURE); // and not _Exit, so that leaks are found
    }
    return worker;
}

static bool await_one(Worker *workers, int count, Coverage *sum) {
    int status = 0;
    pid_t ended = wait(&status);
    Worker *worker = workers;
    while (worker->id != ended) {
        worker++;
        REQUIRE(worker < workers + count);
    }
    worker->id = 0;
    Coverage part;
    bool is_sound = status == 0 && fseek(worker->result, 0, SEEK_SET) == 0 &&
                    fread(&part, sizeof part, 1, worker->result) == 1;
    fclose(worker->result);
    if (is_sound) {
        coverage_add(sum, &part);
    }
    return is_sound;
}

bool workers_run(int count, Job job, const void *context, Coverage *sum) {
    if (count == 1) {
        job(context, 0, sum);
        return true;
    }
    Worker workers[JOBS_MAX] = {{0}};
    for (int i = 0; i < count; i++) {
        workers[i] = start(job, context, i);
    }
    bool is_sound = true;
    for (int left = count; left > 0; left--) {
        is_sound &= await_one(workers, count, sum);
        for (int i = 0; !is_sound && i < count; i++) {
            if (workers[i].id) {
                kill(workers[i].id, SIGTERM);
            }
        }
    }
    return is_sound;
}
