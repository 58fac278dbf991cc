// The API's requests, from their admission until their connection is gone. To the engine each is a
// link: a call, which gets one message, or a feed. So this is one more of the node's transports.
#ifndef COFFER_API_LINKS_H
#define COFFER_API_LINKS_H

#include "feeds/feeds.h"
#include "node/node.h"
#include "web/web_server.h"

typedef enum { ROUTE_REQUEST, ROUTE_CATALOG, ROUTE_STREAM, ROUTE_STATUS, ROUTE_OPENAPI } RouteKind;

typedef struct {
    RouteKind kind;
    int type;             // of a request
    FeedKind feed;        // of a stream
    WebParameter in_path; // such as the player of /v1/players/NAME; it may have no name
} Route;

// What one name and role has under way.
typedef struct {
    char key[NAME_BYTES_MAX + 8];
    int64_t links;
    size_t unread_bytes; // of answers
} Asker;

typedef struct ApiLinks ApiLinks;

typedef struct {
    ApiLinks *all; // NULL once the node has closed
    LinkId id;
    Claims claims;
    Asker *asker;
    Route route;
    Buffer parameters; // names and values, each behind two bytes for its length
    Buffer key;
    Buffer last_event_id;

    WebConnection *connection; // these two once the body has come
    Slice body;
    enum { LINK_WAITING, LINK_STREAMING, LINK_DONE } stage;
    size_t answer_bytes;
    uint64_t bytes_sent;    // by the engine
    uint64_t bytes_written; // to a stream
    int64_t written_at_ms;

    void *reading; // for api_calls.c
} ApiLink;

// `begin` gives the engine a link whose body has come, and `release` frees its `reading`.
typedef struct {
    void (*begin)(Node *node, ApiLink *link);
    void (*release)(ApiLink *link);
} ApiLinkUse;

// The node's transport owns them.
ApiLinks *api_links_open(Node *node, ApiLinkUse use);
Node *api_links_node(const ApiLinks *links);
Slice idempotency_key_of(const WebRequest *request);
// Has the response wait for the request's body and then for the engine, unless there is no room.
void api_links_admit(ApiLinks *links, const WebRequest *request, const Claims *claims, Route route,
                     WebResponse *response);

// The first message of a link is a status in so many bytes, and then a body.
enum { STATUS_BYTES = 2 };

// Sets the status, and the headers that go with it.
void response_of_json(WebResponse *response, int status);
void response_of_problem(WebResponse *response, Reason reason, const char *detail);
// For a link that the engine does not have.
void api_link_refuse(ApiLink *link, Reason reason, const char *detail);

#endif
