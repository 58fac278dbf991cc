#include "program/api_links.h"

#include "api/write_answer.h"
#include "api/write_stream.h"
#include "clock/clock.h"
#include "dispatch/calls.h"
#include "node/node_links.h"
#include "node/transport_pair.h"

enum {
    BODY_BYTES_MAX = 256 * 1024,
    // Under way. Support and viewers cannot take the room that the game needs.
    LINKS_OF_A_GAME_NAME_MAX = 512,
    LINKS_OF_A_STAFF_NAME_MAX = 64,
    LINKS_OF_ALL_STAFF_MAX = 256,
    QUIET_MS_MAX = 15000, // after which a proxy might take a stream for dead
};

struct ApiLinks {
    Transport transport;
    Node *node;
    ApiLinkUse use;
    Map by_id;
    Map askers;
    int64_t of_staff; // the links of support and viewers
    LinkId last_id;
    int64_t next_beat_ms;
};

void response_of_json(WebResponse *response, int status) {
    response->status = (WebStatus)status;
    response->content_type = status == WEB_OK ? "application/json" : "application/problem+json";
    if (status == WEB_UNAUTHORIZED) {
        response->header = "www-authenticate:";
        response->header_value = "Bearer";
    } else if (status == WEB_TOO_MANY || status == WEB_UNAVAILABLE) {
        response->header = "retry-after:";
        response->header_value = "1";
    }
}

void response_of_problem(WebResponse *response, Reason reason, const char *detail) {
    response_of_json(response, status_of_reason(reason));
    write_problem(&response->body, (int)response->status, reason, slice_of(detail));
}

static void respond(ApiLink *link, WebResponse *response) {
    REQUIRE(link->stage == LINK_WAITING);
    link->stage = LINK_DONE;
    web_respond(link->connection, response);
    buffer_free(&response->body);
}

void api_link_refuse(ApiLink *link, Reason reason, const char *detail) {
    WebResponse response = {0};
    response_of_problem(&response, reason, detail);
    respond(link, &response);
}

static void write_to_stream(ApiLink *link, Slice text) {
    link->bytes_written += text.size;
    link->written_at_ms = steady_ms();
    web_stream_write(link->connection, text);
}

static void send_first(ApiLink *link, Reader message) {
    WebResponse response = {0};
    response_of_json(&response, (int)reader_int(&message, STATUS_BYTES));
    if (link->route.kind == ROUTE_STREAM && response.status == WEB_OK) {
        link->stage = LINK_STREAMING;
        response.content_type = "text/event-stream";
        web_stream_open(link->connection, &response);
        write_to_stream(link, message.rest);
    } else {
        buffer_append(&response.body, message.rest);
        respond(link, &response);
    }
}

// NULL unless more can be said on it.
static ApiLink *find(const Transport *transport, LinkId id) {
    ApiLink *link = map_get(&((const ApiLinks *)transport)->by_id, MAP_KEY(id));
    return link && link->connection && link->stage != LINK_DONE ? link : NULL;
}

static void send_message(Transport *transport, LinkId id, Slice message) {
    ApiLink *link = find(transport, id);
    if (link == NULL) {
        return;
    }
    link->bytes_sent += message.size;
    if (link->stage == LINK_WAITING) {
        send_first(link, reader_of(message));
    } else {
        write_to_stream(link, message);
    }
}

static uint64_t delivered(const Transport *transport, LinkId id) {
    const ApiLink *link = find(transport, id);
    if (link == NULL || link->stage != LINK_STREAMING) {
        return 0;
    }
    uint64_t taken = web_stream_delivered(link->connection);
    uint64_t backlog = link->bytes_written - MIN_OF(taken, link->bytes_written);
    return link->bytes_sent - MIN_OF(backlog, link->bytes_sent);
}

static void hang_up(Transport *transport, LinkId id, Reason reason) {
    ApiLink *link = find(transport, id);
    if (link == NULL) {
        return;
    }
    if (link->stage == LINK_WAITING) {
        bool may_have_run =
            link->route.kind == ROUTE_REQUEST && !request_is_query(link->route.type);
        api_link_refuse(
            link, reason,
            may_have_run
                ? "it may have been saved or not; send it again with the same Idempotency-Key"
                : NULL);
        return;
    }
    Buffer last = {0};
    write_stream_end(&last, reason);
    write_to_stream(link, buffer_slice(&last));
    buffer_free(&last);
    link->stage = LINK_DONE;
    web_stream_close(link->connection);
}

static void hang_up_all(Transport *transport, Reason reason) {
    MAP_EACH (entry, ((ApiLinks *)transport)->by_id) {
        hang_up(transport, ((const ApiLink *)map_value(entry))->id, reason);
    }
}

static void keep_streams_alive(ApiLinks *links, int64_t now_ms) {
    MAP_EACH (entry, links->by_id) {
        ApiLink *link = map_value(entry);
        if (link->stage == LINK_STREAMING && now_ms - link->written_at_ms >= QUIET_MS_MAX) {
            write_to_stream(link, slice_of(":\n\n"));
        }
    }
}

static int64_t tick(Transport *transport) {
    enum { BEAT_MS = 1000 };
    ApiLinks *links = (ApiLinks *)transport;
    int64_t now_ms = steady_ms();
    if (now_ms >= links->next_beat_ms) {
        links->next_beat_ms = now_ms + BEAT_MS;
        keep_streams_alive(links, now_ms);
    }
    return map_count(&links->by_id) ? ENGINE_TICK_MS : 0;
}

static void flush(Transport *transport) {
    (void)transport; // the web server writes at once
}

// Their connections outlast the node, and `forget` frees the rest.
static void destroy(Transport *transport) {
    ApiLinks *links = (ApiLinks *)transport;
    MAP_EACH (entry, links->by_id) {
        ApiLink *link = map_value(entry);
        links->use.release(link);
        link->all = NULL;
    }
    map_clear(&links->by_id, NULL);
    map_clear(&links->askers, free);
    free(links);
}

ApiLinks *api_links_open(Node *node, ApiLinkUse use) {
    ApiLinks *links = NEW(ApiLinks);
    *links = (ApiLinks){{.flush = flush,
                         .tick = tick,
                         .send = send_message,
                         .delivered = delivered,
                         .hang_up = hang_up,
                         .hang_up_all = hang_up_all,
                         .destroy = destroy},
                        node,
                        use};
    node->transport = transport_pair(node->transport, &links->transport, API_LINK_MARK);
    return links;
}

Node *api_links_node(const ApiLinks *links) {
    return links->node;
}

static void leave(ApiLinks *links, ApiLink *link) {
    if (links->node->engine) {
        call_cancel(node_woken_engine(links->node), link->id);
        feed_close(links->node->engine, link->id);
    }
    links->use.release(link);
    map_remove(&links->by_id, MAP_KEY(link->id));
    links->of_staff -= link->claims.role != ROLE_GAME;
    Asker *asker = link->asker;
    asker->unread_bytes -= link->answer_bytes;
    if (--asker->links == 0) {
        free(map_remove(&links->askers, slice_of(asker->key)));
    }
}

static void forget(void *context) {
    ApiLink *link = context;
    if (link->all) {
        leave(link->all, link);
    }
    buffer_free(&link->parameters);
    buffer_free(&link->key);
    buffer_free(&link->last_event_id);
    free(link);
}

static void receive(void *context, WebConnection *connection, Slice body) {
    ApiLink *link = context;
    link->connection = connection;
    Node *node = link->all ? link->all->node : NULL;
    if (node == NULL || node->is_stopping) {
        api_link_refuse(link, REASON_SHUTTING_DOWN, NULL);
    } else if (!node->is_serving || engine_state(node->engine) != ENGINE_SERVING) {
        api_link_refuse(link, REASON_STORE_FAILED,
                        node->is_standing_by ? "this node is standing by" : NULL);
    } else {
        link->body = body;
        link->all->use.begin(node, link);
    }
}

static Asker *asker_of(ApiLinks *links, const Claims *claims) {
    Asker wanted = {0};
    snprintf(wanted.key, sizeof wanted.key, "%c%s", '0' + (int)claims->role, claims->name);
    Asker *asker = map_get(&links->askers, slice_of(wanted.key));
    if (asker == NULL) {
        asker = NEW(Asker);
        *asker = wanted;
        map_put(&links->askers, slice_of(asker->key), asker);
    }
    return asker;
}

static void keep_parameter(ApiLink *link, WebParameter parameter) {
    buffer_put_sized(&link->parameters, parameter.name, 2);
    buffer_put_sized(&link->parameters, parameter.value, 2);
}

// The header's standard has the key in quotes, and most clients send it bare.
Slice idempotency_key_of(const WebRequest *request) {
    Slice key = request->idempotency_key;
    bool is_quoted = key.size >= 2 && key.data[0] == '"' && key.data[key.size - 1] == '"';
    return is_quoted ? (Slice){key.data + 1, key.size - 2} : key;
}

void api_links_admit(ApiLinks *links, const WebRequest *request, const Claims *claims, Route route,
                     WebResponse *response) {
    bool is_staff = claims->role != ROLE_GAME;
    if (is_staff && links->of_staff == LINKS_OF_ALL_STAFF_MAX) {
        response_of_problem(response, REASON_FLOODING,
                            "support and viewers have too many requests under way");
        return;
    }
    Asker *asker = asker_of(links, claims);
    if (asker->links == (is_staff ? LINKS_OF_A_STAFF_NAME_MAX : LINKS_OF_A_GAME_NAME_MAX)) {
        response_of_problem(response, REASON_FLOODING, "this name has too many requests under way");
        return;
    }
    asker->links++;
    links->of_staff += is_staff;
    ApiLink *link = NEW(ApiLink);
    *link = (ApiLink){links,
                      API_LINK_MARK | ++links->last_id,
                      *claims,
                      asker,
                      {route.kind, route.type, route.feed}};
    map_put(&links->by_id, MAP_KEY(link->id), link);
    for (size_t i = 0; i < request->parameter_count; i++) {
        keep_parameter(link, request->parameters[i]);
    }
    if (route.in_path.name.size) {
        keep_parameter(link, route.in_path);
    }
    buffer_append(&link->key, idempotency_key_of(request));
    buffer_append(&link->last_event_id, request->last_event_id);
    size_t body_bytes_max = route.type == SECTION_IMPORT ? UPLOAD_BYTES_MAX : BODY_BYTES_MAX;
    response->status = WEB_LATER;
    response->later =
        (WebHandler){.context = link,
                     .body_bytes_max = request->method == WEB_POST ? body_bytes_max : 0,
                     .received = receive,
                     .gone = forget};
}
