#include "program/api_calls.h"

#include "api/read_fields.h"
#include "api/read_request.h"
#include "api/write_answer.h"
#include "api/write_stream.h"
#include "api/write_things.h"
#include "api/writing.h"
#include "dispatch/calls.h"
#include "node/node_links.h"

#include <inttypes.h>

// With more of its answers unread, a name's queries are refused.
enum { UNREAD_BYTES_MAX = 64 * 1024 * 1024 };

typedef struct {
    Input input;
    WireForm form;
} Reading;

static Reading *begin_reading(ApiLink *link, Object *object) {
    Reading *reading = NEW(Reading);
    link->reading = reading;
    object_of_body(object, &reading->input, link->body);
    for (Reader rest = reader_of(buffer_slice(&link->parameters)); rest.rest.size;) {
        Slice name = reader_sized(&rest, 2);
        object_add_parameter(object, name, reader_sized(&rest, 2));
    }
    return reading;
}

static void release(ApiLink *link) {
    Reading *reading = link->reading;
    if (reading) {
        input_free(&reading->input);
        wire_form_free(&reading->form);
        free(reading);
    }
}

static bool is_query(const ApiLink *link) {
    return link->route.kind == ROUTE_CATALOG || request_is_query(link->route.type);
}

static CallRequest read_call(void *context, const Catalog *catalog) {
    ApiLink *link = context;
    Object object;
    Reading *reading = begin_reading(link, &object);
    if (is_query(link) && link->asker->unread_bytes > UNREAD_BYTES_MAX) {
        input_fail(&reading->input, REASON_FLOODING, "this name has too many answers to read");
    }
    if (link->route.kind == ROUTE_CATALOG) {
        object_finish(&object);
        return (CallRequest){0};
    }
    read_request(&object, link->route.type, buffer_slice(&link->key), catalog, &reading->form);
    if (reading->input.fault) {
        api_links_node(link->all)->stats.requests[link->route.type][reading->input.fault]++;
        return (CallRequest){0};
    }
    return (CallRequest){buffer_slice(&reading->form.sections), reading->form.upload,
                         buffer_slice(&reading->form.keys)};
}

// As the engine would have answered it.
static int write_fault(Buffer *out, Catalog *catalog, int type, const Reading *reading) {
    Buffer sections = {0};
    WIRE_PUT(&sections, ANSWER, answer, .sequence = 1, .reason = reading->input.fault,
             .value = reading->form.step);
    WIRE_PUT(&sections, DETAIL, detail, .text = buffer_slice(&reading->input.detail));
    int status = write_answer(out, catalog, type, buffer_slice(&sections));
    buffer_free(&sections);
    return status;
}

static void write_catalog(Buffer *out, const Node *node, const Catalog *catalog) {
    put_object(out, NULL);
    put_json(out, "catalog", buffer_slice(&catalog->published));
    write_faults(out, buffer_slice(&node->catalog_faults.lines));
    end_object(out);
}

// Frees the body.
static void put_first_message(Buffer *message, int status, Buffer *body) {
    buffer_put(message, (uint64_t)status, STATUS_BYTES);
    buffer_append(message, buffer_slice(body));
    buffer_free(body);
}

static void write_call(void *context, Catalog *catalog, Slice sections, Buffer *message) {
    ApiLink *link = context;
    const Reading *reading = link->reading;
    Buffer body = {0};
    int status = STATUS_OK;
    if (reading->input.fault) {
        status = write_fault(&body, catalog, link->route.type, reading);
    } else if (link->route.kind == ROUTE_CATALOG) {
        write_catalog(&body, api_links_node(link->all), catalog);
    } else {
        status = write_answer(&body, catalog, link->route.type, sections);
    }
    buffer_put(&body, '\n', 1);
    link->answer_bytes = body.size;
    link->asker->unread_bytes += body.size;
    put_first_message(message, status, &body);
}

static void format_feed(Catalog *catalog, Slice sections, Buffer *message) {
    Section first;
    wire_get(&(Reader){.rest = sections}, &first);
    if (first.type != SECTION_ANSWER) {
        write_stream_event(message, catalog, sections);
        return;
    }
    Buffer body = {0};
    int status = STATUS_OK;
    if (first.answer.reason) {
        status = write_answer(&body, catalog, SECTION_LISTEN, sections);
    } else {
        // Some clients and proxies pass the head on only with the first bytes of the body.
        buffer_printf(&body, ": open\n\n");
    }
    put_first_message(message, status, &body);
}

// It tells where it starts, so that a reader who is cut off before the first event misses none.
static void format_feed_from_now(Catalog *catalog, Slice sections, Buffer *message) {
    format_feed(catalog, sections, message);
    Section first;
    wire_get(&(Reader){.rest = sections}, &first);
    if (first.type == SECTION_ANSWER && first.answer.reason == REASON_OK) {
        buffer_printf(message, "id: %" PRId64 "\n\n", first.answer.value);
    }
}

// Last-Event-ID counts for more than `after`, since a client that reconnects keeps its URL.
static int64_t read_position(const ApiLink *link, Object *object) {
    Value after = object_take(object, "after");
    if (link->last_event_id.size) {
        after = (Value){slice_of("Last-Event-ID"), buffer_slice(&link->last_event_id), true};
    }
    return value_is_given(after) ? value_integer(object->input, after, 0, INT64_MAX)
                                 : FEED_FROM_NOW;
}

static FeedWanted read_feed(const ApiLink *link, Object *object) {
    FeedWanted wanted = {link->route.feed, FEED_FROM_NOW, .format = format_feed};
    if (wanted.kind == FEED_INVENTORY) {
        wanted.owner = read_owner(object);
    } else if (wanted.kind == FEED_LEDGER) {
        wanted.after = read_position(link, object);
        wanted.owner = read_party(object);
    } else {
        wanted.after = read_position(link, object);
        wanted.consumer = value_text(object->input, object_take_limit(object, "consumer"));
    }
    if (wanted.kind != FEED_INVENTORY && wanted.after == FEED_FROM_NOW) {
        wanted.format = format_feed_from_now;
    }
    if (wanted.consumer.size && !is_name(wanted.consumer)) {
        input_fail(object->input, REASON_BAD_NAME, "consumer is no valid name");
    }
    object_finish(object);
    return wanted;
}

static void begin(Node *node, ApiLink *link) {
    if (link->route.kind != ROUTE_STREAM) {
        CallHooks hooks = {link, is_query(link), link->body.size, read_call, write_call};
        call_begin(node_woken_engine(node), link->id, &link->claims, hooks);
        return;
    }
    Object object;
    Input *input = &begin_reading(link, &object)->input;
    FeedWanted wanted = read_feed(link, &object);
    if (input->fault) {
        api_link_refuse(link, input->fault, buffer_text(&input->detail));
    } else {
        feed_open(node_woken_engine(node), link->id, &link->claims, wanted);
    }
}

const ApiLinkUse API_CALLS = {begin, release};
