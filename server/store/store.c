#include "store.h"

void store_job_destroy(StoreJob *job) {
    buffer_free(&job->input);
    buffer_free(&job->cells);
    free(job);
}
