#include "websocket/dial.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "stream/outbox.h"
#include "stream/upgrade_key.h"
#include "websocket/tls.h"

#include <errno.h>
#include <http_parser.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/rand.h>
#include <strings.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000, NONCE_BYTES = 16, STOP_AFTER_HEAD = 2 };

struct Dial {
    const WebsocketUrl *url;
    SSL_CTX *tls;
    Channel *channel;
    int64_t deadline_ms;
    struct addrinfo *addresses;
    const struct addrinfo *address; // that is being tried
    int connect_error;              // of the last one that failed
    bool is_connected;
    Outbox request;
    char wanted_accept[UPGRADE_ACCEPT_BYTES + 1];

    http_parser parser;
    Buffer name; // of the latest header
    bool is_in_value;
    Buffer accept;
    bool has_head;
    bool is_upgrade;
};

static void add_request(Dial *dial) {
    uint8_t nonce[NONCE_BYTES];
    char key[UPGRADE_KEY_BYTES + 1];
    REQUIRE(RAND_bytes(nonce, sizeof nonce) == 1);
    EVP_EncodeBlock((uint8_t *)key, nonce, sizeof nonce);
    upgrade_key_accept(slice_of(key), dial->wanted_accept);
    Buffer request = {0};
    buffer_printf(&request,
                  "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n\r\n",
                  dial->url->path, dial->url->authority, key);
    outbox_init(&dial->request, NULL);
    outbox_add(&dial->request, request, 0);
}

// Goes on to the next address whenever one fails.
static void try_to_connect(Dial *dial) {
    int *tcp = &dial->channel->socket;
    for (; dial->address; dial->address = dial->address->ai_next) {
        if (*tcp < 0) {
            *tcp = socket(dial->address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        }
        if (*tcp < 0) {
            dial->connect_error = errno;
            continue;
        }
        // To call it again tells how the first call has ended.
        dial->is_connected =
            connect(*tcp, dial->address->ai_addr, dial->address->ai_addrlen) == 0 ||
            errno == EISCONN;
        if (dial->is_connected) {
            setsockopt(*tcp, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
            dial->channel->tls = dial->tls ? tls_start(dial->tls, dial->url->host, *tcp) : NULL;
            return;
        }
        if (errno == EINPROGRESS || errno == EALREADY) {
            return;
        }
        dial->connect_error = errno;
        close(*tcp);
        *tcp = -1;
    }
}

Dial *dial_start(const WebsocketUrl *url, SSL_CTX *tls, Channel *channel) {
    Dial *dial = NEW(Dial);
    *dial = (Dial){url, tls, channel, steady_ms() + PATIENCE_MS, .parser.data = dial};
    *channel = (Channel){-1};
    http_parser_init(&dial->parser, HTTP_RESPONSE);
    add_request(dial);
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", url->port);
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM};
    if (getaddrinfo(url->host, port, &wanted, &dial->addresses) != 0) {
        dial->addresses = NULL;
    }
    dial->address = dial->addresses;
    try_to_connect(dial);
    return dial;
}

// A name or a value may come in pieces.
static int on_header_field(http_parser *parser, const char *at, size_t size) {
    Dial *dial = parser->data;
    if (dial->is_in_value) {
        dial->name.size = 0;
        dial->is_in_value = false;
    }
    buffer_append(&dial->name, (Slice){(const uint8_t *)at, size});
    return 0;
}

static int on_header_value(http_parser *parser, const char *at, size_t size) {
    Dial *dial = parser->data;
    dial->is_in_value = true;
    if (strcasecmp(buffer_text(&dial->name), "Sec-WebSocket-Accept") == 0) {
        buffer_append(&dial->accept, (Slice){(const uint8_t *)at, size});
    }
    return 0;
}

static int on_headers_complete(http_parser *parser) {
    Dial *dial = parser->data;
    dial->has_head = true;
    dial->is_upgrade = parser->upgrade;
    return STOP_AFTER_HEAD;
}

static bool give_up(WebsocketEnd *end, const char *cause) {
    end->reason = REASON_UNREACHABLE;
    return fail(&end->cause, "no WebSocket opened: %s", cause);
}

static bool check_answer(const Dial *dial, WebsocketEnd *end) {
    unsigned status = dial->parser.status_code;
    if (status != HTTP_STATUS_SWITCHING_PROTOCOLS) {
        *end = (WebsocketEnd){REASON_UNREACHABLE, .is_hopeless = status < 500};
        return fail(&end->cause, "it answered with the HTTP status %u, and not with a WebSocket",
                    status);
    }
    if (!dial->is_upgrade || !slice_starts_with(buffer_slice(&dial->accept), dial->wanted_accept)) {
        return give_up(end, "its answer does not accept the request's key");
    }
    return true;
}

// The parser limits the size of the head.
static bool read_answer(Dial *dial, Buffer *frames, WebsocketEnd *end) {
    static const http_parser_settings CALLBACKS = {.on_header_field = on_header_field,
                                                   .on_header_value = on_header_value,
                                                   .on_headers_complete = on_headers_complete};
    uint8_t bytes[CHANNEL_READ_BYTES];
    ssize_t size = channel_read(*dial->channel, bytes, sizeof bytes);
    if (size <= 0) {
        return size == CHANNEL_ENDED && give_up(end, "it closed");
    }
    size_t used = http_parser_execute(&dial->parser, &CALLBACKS, (char *)bytes, (size_t)size);
    if (HTTP_PARSER_ERRNO(&dial->parser) != HPE_OK) {
        return give_up(end, "its answer is not HTTP");
    }
    if (!dial->has_head || !check_answer(dial, end)) {
        return false;
    }
    buffer_append(frames, slice_from((Slice){bytes, (size_t)size}, used));
    return true;
}

// The handshake of TLS is part of writing the request.
static bool explain_failed_write(const Dial *dial, WebsocketEnd *end) {
    if (dial->channel->tls == NULL) {
        return give_up(end, "it closed");
    }
    long verdict = SSL_get_verify_result(dial->channel->tls);
    *end = (WebsocketEnd){REASON_UNREACHABLE, .is_hopeless = verdict != X509_V_OK};
    if (verdict != X509_V_OK) {
        return fail(&end->cause, "the server's certificate is not trusted for %s: %s",
                    dial->url->host, X509_verify_cert_error_string(verdict));
    }
    return fail(&end->cause, "the TLS handshake failed; a server without TLS is reached by ws://");
}

bool dial_go_on(Dial *dial, Buffer *frames, WebsocketEnd *end) {
    if (dial->addresses == NULL) {
        end->reason = REASON_BAD_ADDRESS;
        return fail(&end->cause, "no address was found for %s", dial->url->host);
    }
    if (!dial->is_connected) {
        try_to_connect(dial);
    }
    if (dial->address == NULL) {
        return give_up(end, strerror(dial->connect_error));
    }
    if (steady_ms() >= dial->deadline_ms) {
        return give_up(end, "it did not answer in time");
    }
    if (dial->is_connected && outbox_write(&dial->request, *dial->channel) == CHANNEL_ENDED) {
        return explain_failed_write(dial, end);
    }
    return dial->request.held == 0 && read_answer(dial, frames, end);
}

void dial_destroy(Dial *dial) {
    if (dial == NULL) {
        return;
    }
    if (dial->addresses) {
        freeaddrinfo(dial->addresses);
    }
    outbox_clear(&dial->request);
    buffer_free(&dial->name);
    buffer_free(&dial->accept);
    free(dial);
}
