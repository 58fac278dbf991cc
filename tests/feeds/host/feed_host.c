#include "feed_host.h"

#include "dispatch/decoding.h"
#include "dispatch/running.h"
#include "sqlite/sqlite_store.h"
#include "test_server.h"
#include "transaction/pages.h"
#include "wiring/features.h"

Host host;

static Link *link_of(LinkId id) {
    return host.links.at[id - FIRST_FEED_LINK];
}

Link *link_create(void) {
    Link *link = NEW(Link);
    link->link = FIRST_FEED_LINK + host.links.count;
    LIST_ADD(host.links, link);
    return link;
}

// The byte in front shows that a message has come through here.
void link_format(Catalog *catalog, Slice sections, Buffer *message) {
    assert_non_null(catalog);
    buffer_put(message, '>', 1);
    buffer_append(message, sections);
}

static void take_answer(Link *link, Reader sections) {
    Section section;
    assert_int_equal(wire_get(&sections, &section), REASON_OK);
    assert_int_equal(section.type, SECTION_ANSWER);
    link->is_answered = true;
    link->refusal = reason_from_wire(section.answer.reason);
    link->value = section.answer.value;
    if (sections.rest.size) {
        assert_int_equal(wire_get(&sections, &section), REASON_OK);
        slice_copy_text(section.detail.text, link->detail, sizeof link->detail);
    }
}

void link_take_message(void *context, LinkId id, Slice message) {
    (void)context;
    Link *link = link_of(id);
    if (link->closed == REASON_CONNECTION_LOST) {
        return;
    }
    assert_int_equal(link->closed, REASON_OK);
    assert_int_equal(link->refusal, REASON_OK);
    link->bytes += message.size;
    assert_true(slice_strip(&message, ">"));
    if (!link->is_answered) {
        take_answer(link, reader_of(message));
        return;
    }
    Buffer copy = {0};
    buffer_append(&copy, message);
    LIST_ADD(link->messages, copy);
}

static void take_close(void *context, LinkId id, Reason reason) {
    (void)context;
    Link *link = link_of(id);
    if (link->closed != REASON_CONNECTION_LOST) {
        assert_true(link->is_answered && link->closed == REASON_OK);
        assert_true(link->refusal == REASON_OK || link->refusal == reason);
        link->closed = reason;
    }
}

uint64_t link_delivered(void *context, LinkId id) {
    (void)context;
    Link *link = link_of(id);
    link->delivered = link->is_stalled ? link->delivered : link->bytes;
    return link->delivered;
}

static void submit(void *context, StoreJob *job) {
    (void)context;
    LIST_ADD(host.jobs, job);
}

static Catalog *read_catalog(void *context, Faults *faults) {
    (void)context;
    return catalog_parse(&(CatalogFile){"catalog.json", slice_of(host.catalog)}, 1, faults);
}

static void log_nothing(void *context, LogLevel level, const char *text) {
    (void)context;
    (void)level;
    (void)text;
}

static void (*counted_visit)(StoreJob *job, Slice key, Slice cells);

static void count_visit(StoreJob *job, Slice key, Slice cells) {
    host.pages_scanned += slice_starts_with(key, PAGE_PREFIX);
    counted_visit(job, key, cells);
}

static void run_job(StoreJob *job) {
    if (job->kind == JOB_TASK) {
        job->work(job);
    } else if (job->kind != JOB_COMMIT && host.fails_reads) {
        job->failed = true;
    } else {
        host.scans += job->kind == JOB_SCAN;
        counted_visit = job->visit;
        job->visit = job->visit ? count_visit : NULL;
        host.store->run(host.store, job);
        job->visit = counted_visit;
    }
    engine_job_done(host.engine, job);
}

void host_settle(void) {
    engine_flush(host.engine);
    size_t held = 0;
    LIST_EACH (i, host.jobs) {
        StoreJob *job = host.jobs.at[i];
        if ((job->kind == JOB_COMMIT && host.holds_commits) ||
            (job->kind == JOB_SCAN && host.holds_scans)) {
            host.jobs.at[held++] = job;
        } else {
            run_job(job);
            engine_flush(host.engine);
        }
    }
    host.jobs.count = held;
}

void host_pass(int64_t ms) {
    host.now.unix_ms += ms;
    host.now.steady_us += ms * 1000;
    engine_set_time(host.engine, host.now);
    engine_tick(host.engine);
    host_settle();
}

void host_tick(int count) {
    for (int i = 0; i < count; i++) {
        host_pass(ENGINE_TICK_MS);
    }
}

void host_drain(void) {
    for (int quiet = 0; quiet < SECOND_MS / ENGINE_TICK_MS;) {
        uint64_t bytes = host.stats.bytes_sent;
        int64_t pages = host.pages_scanned;
        host_tick(1);
        quiet = bytes == host.stats.bytes_sent && pages == host.pages_scanned ? quiet + 1 : 0;
    }
}

static void start_engine(void) {
    EngineHost calls = {.send = link_take_message,
                        .close = take_close,
                        .delivered = link_delivered,
                        .submit = submit,
                        .read_catalog = read_catalog,
                        .log = log_nothing};
    Faults faults = {0};
    host.engine =
        engine_create(calls, host.settings, ALL_FEATURES, read_catalog(NULL, &faults), host.now);
    buffer_free(&faults.lines);
    host_settle();
    assert_int_equal(engine_state(host.engine), ENGINE_SERVING);
}

static void destroy_engine(void) {
    catalog_destroy(engine_destroy(host.engine));
    LIST_EACH (i, host.jobs) {
        store_job_destroy(host.jobs.at[i]);
    }
    host.jobs.count = 0;
}

void host_restart(void) {
    destroy_engine();
    LIST_EACH (i, host.links) {
        Link *link = host.links.at[i];
        link->closed = link->closed ? link->closed : REASON_CONNECTION_LOST;
    }
    host.holds_commits = false;
    start_engine();
}

void host_reload(const char *catalog) {
    host.catalog = catalog;
    Faults faults = {0};
    assert_true(engine_reload(host.engine, &faults));
    buffer_free(&faults.lines);
}

int64_t host_gauge(const char *name) {
    FEATURES_EACH (feature, ALL_FEATURES) {
        for (const Gauge *gauge = (*feature)->gauges; gauge && gauge->name; gauge++) {
            if (strcmp(gauge->name, name) == 0) {
                return gauge->read(host.engine);
            }
        }
    }
    return -1;
}

static void wake_nobody(void *context) {
    (void)context;
}

WireAnswer host_ask(const Section *const *sections, Buffer *attached) {
    Buffer body = {0};
    for (; *sections; sections++) {
        wire_put(&body, *sections);
    }
    Actor game = {"shop", ACTOR_GAME, .waiter.wake = wake_nobody};
    Request request;
    for (bool is_answered = false; !is_answered;) {
        request_init(&request, host.engine, &game);
        request_decode(&request, buffer_slice(&body), host.engine->catalog->hash);
        is_answered = request_run(&request);
        if (is_answered && attached) {
            buffer_append(attached, buffer_slice(&request.attached));
        }
        request_free(&request);
        if (!is_answered) {
            host_settle();
            assert_int_equal(game.waiter.ticket, 0);
        }
    }
    waiter_drop_scan(&game.waiter);
    buffer_free(&body);
    assert_string_equal(reason_name(request.answer.reason), reason_name(REASON_OK));
    return request.answer;
}

Claims host_claims(const char *name, Role role) {
    Claims claims = {.role = role, .expires_at = host.now.unix_ms / 1000 + INT64_C(100) * 86400};
    slice_copy_text(slice_of(name), claims.name, sizeof claims.name);
    return claims;
}

Link *link_open_as(Claims claims, FeedWanted wanted) {
    Link *link = link_create();
    wanted.format = link_format;
    feed_open(host.engine, link->link, &claims, wanted);
    host_settle();
    return link;
}

Link *link_open(FeedWanted wanted) {
    return link_open_as(host_claims("shop", ROLE_GAME), wanted);
}

void link_close(Link *link) {
    link->closed = REASON_CONNECTION_LOST;
    feed_close(host.engine, link->link);
}

Section link_section(const Link *link, size_t index) {
    assert_true(index < link->messages.count);
    Section section;
    Reader reader = reader_of(buffer_slice(&link->messages.at[index]));
    assert_int_equal(wire_get(&reader, &section), REASON_OK);
    return section;
}

int64_t link_number(const Link *link, size_t index) {
    Section section = link_section(link, index);
    assert_true(section.type == SECTION_RECORD || section.type == SECTION_EVENT);
    return section.type == SECTION_RECORD ? section.record.number : section.event.number;
}

void link_assert_numbers(const Link *link, int64_t first, int64_t last) {
    assert_int_equal(link->messages.count, last - first + 1);
    LIST_EACH (i, link->messages) {
        assert_int_equal(link_number(link, i), first + (int64_t)i);
    }
}

int host_set_up(void **state) {
    (void)state;
    host = (Host){.folder = test_folder_create(),
                  .settings.stats = &host.stats,
                  .settings.has_test_clock = true,
                  .now = {INT64_C(1800000000000), 1000000},
                  .catalog = "{\"items\": [{\"id\": 1, \"key\": \"wood\", \"max_stack\": 99},"
                             "{\"id\": 2, \"key\": \"gold\", \"max_stack\": 1000000},"
                             "{\"id\": 3, \"key\": \"sword\", \"max_stack\": 1}]}"};
    host.store = sqlite_store_open(host.folder, (Editor){0}, &(Problem){""});
    start_engine();
    ASK(SECTION_OF(CREATE_CHEST, create_chest, slice_of("a"), .slots = 100));
    ASK(SECTION_OF(CREATE_CHEST, create_chest, slice_of("b"), .slots = 100));
    host_settle();
    return 0;
}

int host_tear_down(void **state) {
    (void)state;
    destroy_engine();
    host.store->close(host.store);
    test_folder_remove(host.folder);
    LIST_EACH (i, host.links) {
        LIST_EACH (j, host.links.at[i]->messages) {
            buffer_free(&host.links.at[i]->messages.at[j]);
        }
        free(host.links.at[i]->messages.at);
        free(host.links.at[i]);
    }
    free(host.links.at);
    free(host.jobs.at);
    free(host.folder);
    return 0;
}
