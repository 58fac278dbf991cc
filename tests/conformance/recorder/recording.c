#include "recording.h"

#include "os/file.h"
#include "proto/codec.h"

void buffer_replace(Buffer *text, const char *find, const char *put) {
    const char *start = buffer_text(text);
    const char *found = strstr(start, find);
    REQUIRE(found != NULL);
    Buffer replaced = {0};
    buffer_printf(&replaced, "%.*s%s%s", (int)(found - start), start, put, found + strlen(find));
    buffer_free(text);
    *text = replaced;
}

static Catalog *read_catalog(const char *path, const char *find, const char *put) {
    Buffer text = {0};
    REQUIRE(file_read(path, SIZE_MAX, &text, &(Problem){0}));
    if (find) {
        buffer_replace(&text, find, put);
    }
    Catalog *catalog = memory_catalog(buffer_text(&text));
    buffer_free(&text);
    return catalog;
}

Catalog *suite_catalog(const char *find, const char *put) {
    return read_catalog(SUITE_DIR "/catalog.json", find, put);
}

Catalog *living_catalog(void) {
    return read_catalog(SUITE_DIR "/living.json", NULL, NULL);
}

static void add_unless_empty(cJSON *step, const char *name, cJSON *lines) {
    if (lines->child) {
        cJSON_AddItemToObject(step, name, lines);
    } else {
        cJSON_Delete(lines);
    }
}

// Takes the step, which has its action, and adds what has come of that.
static void finish_step(Recording *recording, cJSON *step) {
    cJSON *events = cJSON_CreateArray();
    for (const CofferEvent *event; (event = client_next_event(recording->kit.client));) {
        kit_describe_event(&recording->kit, event, events);
    }
    add_unless_empty(step, "sends", recording->sends);
    recording->sends = cJSON_CreateArray();
    add_unless_empty(step, "events", events);
    cJSON *mirror = cJSON_CreateArray();
    kit_describe_mirror(&recording->kit, mirror);
    if (!cJSON_Compare(mirror, recording->mirror, true)) {
        cJSON_AddItemToObject(step, "mirror", cJSON_Duplicate(mirror, true));
    }
    cJSON_Delete(recording->mirror);
    recording->mirror = mirror;
    buffer_printf(&recording->steps, "%s", recording->steps.size ? ",\n" : "");
    json_print(&recording->steps, step);
    cJSON_Delete(step);
}

static cJSON *step_of(const char *action, cJSON *value) {
    cJSON *step = cJSON_CreateObject();
    cJSON_AddItemToObject(step, action, value);
    return step;
}

static cJSON *step_of_message(const char *action, Slice sections) {
    Buffer text = {0};
    for (size_t i = 0; i < sections.size; i++) {
        buffer_printf(&text, "%02x", sections.data[i]);
    }
    cJSON *step = step_of(action, cJSON_CreateString(buffer_text(&text)));
    text.size = 0;
    wire_dump(&text, sections);
    cJSON_AddStringToObject(step, "means", buffer_text(&text));
    buffer_free(&text);
    return step;
}

static void on_sent(Guest *subject, Slice message) {
    Recording *recording = subject->context;
    Buffer sections = {0};
    buffer_append(&sections, wiretap_from_client(&recording->subject_side, message));
    describe_sent(buffer_slice(&sections), recording->sends);
    if (!seal_has_keys(&recording->engine_side)) {
        Reader reader = reader_of(buffer_slice(&sections));
        Section first;
        REQUIRE(wire_get(&reader, &first) == REASON_OK && first.type == SECTION_LOGIN);
        Digest signature = digest_hmac(slice_of(MEMORY_SECRET), first.login.claims);
        Digest key = seal_key(&signature, buffer_slice(&recording->engine_challenge),
                              buffer_slice(&sections));
        seal_start(&recording->engine_side, END_CLIENT, &key);
    }
    seal_close(&recording->engine_side, &sections, 0);
    guest_send(subject, buffer_slice(&sections));
    buffer_free(&sections);
}

static void pass_challenge(Recording *recording, Slice challenge) {
    wiretap_reset(&recording->subject_side);
    wiretap_from_server(&recording->subject_side, challenge);
    client_receive(recording->kit.client, challenge);
    finish_step(recording, step_of_message("open", challenge));
}

static void pass_message(Recording *recording, Slice sections) {
    cJSON *step = step_of_message("receive", sections);
    Buffer message = {0};
    buffer_append(&message, sections);
    seal_close(&recording->subject_side.as_server, &message, 0);
    if (recording->alters_next) {
        recording->alters_next = false;
        message.data[0] ^= 1;
        cJSON_AddTrueToObject(step, "altered");
    }
    client_receive(recording->kit.client, buffer_slice(&message));
    buffer_free(&message);
    finish_step(recording, step);
}

static void pass_in_parts(Recording *recording, Slice update) {
    for (Reader rest = reader_of(update); rest.rest.size;) {
        Slice bytes = reader_bytes(&rest, MIN_OF(rest.rest.size, recording->part_bytes));
        Buffer part = {0};
        WIRE_PUT(&part, UPDATE_PART, update_part, rest.rest.size == 0, bytes);
        pass_message(recording, buffer_slice(&part));
        buffer_free(&part);
    }
}

static void on_arrived(Guest *subject, Slice message) {
    Recording *recording = subject->context;
    bool is_challenge = subject->bytes_delivered == message.size;
    Buffer sections = {0};
    if (is_challenge) {
        seal_stop(&recording->engine_side);
        recording->engine_challenge.size = 0;
        buffer_append(&recording->engine_challenge, message);
        buffer_append(&sections, message);
    } else {
        REQUIRE(seal_open(&recording->engine_side, message, &sections));
    }
    if (recording->edit) {
        recording->edit(&sections);
    }
    if (is_challenge) {
        pass_challenge(recording, buffer_slice(&sections));
    } else if (recording->part_bytes) {
        pass_in_parts(recording, buffer_slice(&sections));
    } else if (sections.size) {
        pass_message(recording, buffer_slice(&sections));
    }
    buffer_free(&sections);
}

static void on_closed(Guest *subject, Reason reason) {
    client_link_down(subject->client, reason);
    finish_step(subject->context, step_of("close", cJSON_CreateNumber(reason)));
}

void record_settle(Recording *recording) {
    memory_world_settle(recording->world);
}

void record_call(Recording *recording, const char *call) {
    kit_call(&recording->kit, call);
    finish_step(recording, step_of("call", cJSON_CreateString(call)));
    record_settle(recording);
}

void record_frames(Recording *recording, int frames) {
    record_settle(recording);
    for (int i = 0; i < frames; i++) {
        coffer_frame(recording->kit.client);
    }
    finish_step(recording, step_of("frames", cJSON_CreateNumber(frames)));
}

void record_return(Recording *recording) {
    enum { LONGEST_BACKOFF_MS = 2000 };
    recording->subject->is_cut_off = false;
    memory_world_wait(recording->world, LONGEST_BACKOFF_MS);
    REQUIRE(coffer_state(recording->kit.client) == COFFER_READY);
}

void recording_make(Buffer *out, const Story *story) {
    const char *name = story->role == COFFER_GAME ? "zone" : "ann";
    Recording recording = {
        memory_world_create(story->catalog ? story->catalog() : suite_catalog(NULL, NULL)),
        .subject_side.secret = MEMORY_SECRET, .sends = cJSON_CreateArray(),
        .mirror = cJSON_CreateArray()};
    recording.game = memory_world_invite(recording.world, "game", COFFER_GAME)->client;
    record_settle(&recording);
    Guest *subject = recording.subject = memory_world_invite(recording.world, name, story->role);
    subject->path = (GuestPath){subject->path.opened, on_sent, on_arrived, on_closed};
    subject->context = &recording;
    subject->keeps_events = true;
    recording.kit.client = subject->client;
    coffer_set_updates(subject->client, story->updates);

    story->tell(&recording);
    record_settle(&recording);
    buffer_printf(out,
                  "{\"about\":\"%s\",\n\"name\":\"%s\",\"role\":\"%s\",\"merges\":%s,\n"
                  "\"steps\":[\n%s\n]}\n",
                  story->about, name, story->role == COFFER_GAME ? "game" : "player",
                  story->updates & COFFER_MERGED ? "true" : "false", buffer_text(&recording.steps));

    memory_world_destroy(recording.world);
    kit_free(&recording.kit);
    wiretap_reset(&recording.subject_side);
    seal_stop(&recording.engine_side);
    buffer_free(&recording.engine_challenge);
    buffer_free(&recording.steps);
    cJSON_Delete(recording.sends);
    cJSON_Delete(recording.mirror);
}
