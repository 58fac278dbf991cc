#include "program/api_routes.h"

#include "access/access.h"
#include "api/openapi.h"
#include "api/operations.h"
#include "api/write_answer.h"
#include "base/text.h"
#include "clock/clock.h"
#include "program/api_calls.h"
#include "program/api_status.h"
#include "sessions/tickets.h"

#include <openssl/crypto.h>
#include <strings.h>

struct Api {
    Node *node;
    ApiLinks *links;
    Buffer openapi;
};

Api *api_open(Node *node) {
    Api *api = NEW(Api);
    *api = (Api){node, api_links_open(node, API_CALLS)};
    openapi_write(&api->openapi);
    return api;
}

void api_destroy(Api *api) {
    if (api) {
        buffer_free(&api->openapi);
        free(api);
    }
}

static Reason reason_of_status(WebStatus status) {
    switch (status) {
    case WEB_FORBIDDEN:
        return REASON_NOT_ALLOWED;
    case WEB_TOO_SLOW:
        return REASON_TOO_SLOW;
    case WEB_TOO_LARGE:
    case WEB_HEADERS_TOO_LARGE:
        return REASON_LIMIT_REACHED;
    case WEB_TOO_MANY:
    case WEB_UNAVAILABLE:
        return REASON_FLOODING;
    default:
        return REASON_MALFORMED;
    }
}

void api_refuse(WebStatus status, const char *cause, WebResponse *response) {
    response_of_json(response, (int)status);
    write_problem(&response->body, (int)status, reason_of_status(status), slice_of(cause));
}

static bool find_route(Slice path, Route *route) {
    static const struct {
        const char *path;
        Route route;
    } ROUTES[] = {
        {"openapi.json", {ROUTE_OPENAPI}},
        {"status", {ROUTE_STATUS}},
        {"catalog", {ROUTE_CATALOG}},
        {"stream/events", {ROUTE_STREAM, .feed = FEED_EVENTS}},
        {"stream/ledger", {ROUTE_STREAM, .feed = FEED_LEDGER}},
        {"stream/inventory", {ROUTE_STREAM, .feed = FEED_INVENTORY}},
    };
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        if (slice_is(path, ROUTES[i].path)) {
            *route = ROUTES[i].route;
            return true;
        }
    }
    bool is_player = slice_strip(&path, "players/");
    if (is_player || slice_strip(&path, "chests/")) {
        *route = (Route){ROUTE_REQUEST, SECTION_INSPECT,
                         .in_path = {slice_of(is_player ? "player" : "chest"), path}};
        return true;
    }
    Operation operation;
    if (!operation_named(path, &operation)) {
        return false;
    }
    *route = (Route){ROUTE_REQUEST, operation.type};
    return true;
}

static bool check_method(WebMethod method, const Route *route, WebResponse *response) {
    bool may_post = route->kind == ROUTE_REQUEST && route->in_path.name.size == 0;
    bool may_get = route->kind != ROUTE_REQUEST || request_only_reads(route->type);
    if ((method == WEB_POST && may_post) || (method == WEB_GET && may_get)) {
        return true;
    }
    api_refuse(WEB_WRONG_METHOD, may_post ? "this route takes POST" : "this route takes GET",
               response);
    response->header = "allow:";
    response->header_value = may_post ? "POST" : "GET";
    if (may_post && may_get) {
        response->header_value = "GET, POST";
    }
    return false;
}

static bool is_signed_with(const Buffer *secret, Slice signed_part, const Digest *signature) {
    if (secret->size == 0) {
        return false;
    }
    Digest expected = digest_hmac(buffer_slice(secret), signed_part);
    return CRYPTO_memcmp(expected.bytes, signature->bytes, sizeof expected.bytes) == 0;
}

// Nothing of a ticket is parsed before its signature has been checked.
static Reason check_ticket(const Node *node, Slice authorization, Claims *claims,
                           Problem *problem) {
    static const char SCHEME[] = "Bearer ";
    if (authorization.size < sizeof SCHEME ||
        strncasecmp((const char *)authorization.data, SCHEME, sizeof SCHEME - 1) != 0) {
        fail(problem, "give the header Authorization: Bearer TICKET");
        return REASON_BAD_TICKET;
    }
    Slice signed_part;
    Digest signature;
    if (!ticket_split(slice_from(authorization, sizeof SCHEME - 1), &signed_part, &signature)) {
        return REASON_BAD_TICKET;
    }
    if (!is_signed_with(&node->secrets.current, signed_part, &signature) &&
        !is_signed_with(&node->secrets.previous, signed_part, &signature)) {
        return REASON_BAD_PROOF;
    }
    if (!ticket_read(signed_part, node->settings.engine.audience, claims, problem)) {
        return REASON_BAD_TICKET;
    }
    return tickets_check_time(claims, wall_ms());
}

// The engine asks the same function again, and checks the rest.
static Reason check_role(Node *node, const Claims *claims, const Route *route, Problem *problem) {
    if (claims->role == ROLE_PLAYER) {
        fail(problem, "the API is for the roles game, support and viewer");
        return REASON_NOT_ALLOWED;
    }
    Actor actor = {claims->name, actor_role_of(claims->role)};
    Reason reason =
        route->kind == ROUTE_REQUEST ? access_check_request(&actor, route->type) : REASON_OK;
    if (reason) {
        node->stats.requests[route->type][reason]++;
        fail(problem, "the role %s may not ask for %s", role_name(claims->role),
             section_name(route->type));
    }
    return reason;
}

// To pass over either of these might do what the caller meant to prevent.
static Reason check_head(const WebRequest *request, Problem *problem) {
    if (request->method == WEB_POST && request->parameter_count) {
        fail(problem, "a POST takes its members in the body, and none in the URL");
        return REASON_MALFORMED;
    }
    if (request->has_idempotency_key && idempotency_key_of(request).size == 0) {
        fail(problem, "Idempotency-Key is empty");
        return REASON_BAD_NAME;
    }
    return REASON_OK;
}

void api_answer(Api *api, const WebRequest *request, WebResponse *response) {
    Route route;
    if (!find_route(slice_from(request->path, strlen(API_PREFIX)), &route)) {
        response_of_problem(response, REASON_UNKNOWN_REQUEST,
                            "the routes are in " API_PREFIX "openapi.json");
        return;
    }
    if (!check_method(request->method, &route, response)) {
        return;
    }
    if (route.kind == ROUTE_OPENAPI) {
        response_of_json(response, WEB_OK);
        buffer_append(&response->body, buffer_slice(&api->openapi));
        return;
    }
    Claims claims;
    Problem problem = {""};
    Reason reason = check_ticket(api->node, request->authorization, &claims, &problem);
    if (!reason) {
        reason = check_role(api->node, &claims, &route, &problem);
    }
    if (!reason) {
        reason = check_head(request, &problem);
    }
    if (reason) {
        response_of_problem(response, reason, problem.text);
    } else if (route.kind == ROUTE_STATUS) {
        response_of_json(response, WEB_OK);
        status_write(&response->body, api->node, &claims);
    } else {
        api_links_admit(api->links, request, &claims, route, response);
    }
}
