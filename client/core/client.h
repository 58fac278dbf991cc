// The whole of a client, for the files that make it up.
#ifndef COFFER_CLIENT_H
#define COFFER_CLIENT_H

#include "catalog/catalog_reader.h"
#include "core/client_core.h"
#include "core/convert.h"
#include "core/events.h"
#include "core/following.h"
#include "core/mirror.h"
#include "core/pending.h"
#include "core/trading.h"
#include "proto/seal.h"

typedef enum {
    PHASE_OFFLINE,
    PHASE_NEEDS_TICKET,
    PHASE_BACKING_OFF,
    // From here on there is a link.
    PHASE_DIALLING,
    PHASE_AWAITING_CHALLENGE,
    PHASE_AWAITING_WELCOME,
    PHASE_JOINING,
    PHASE_READY,
} Phase;

typedef struct {
    Buffer claims;
    Digest signature;
    bool has_session;
    uint8_t session[SESSION_ID_BYTES];
    int64_t session_ends_ms;
    bool has_asked_for_ticket;

    bool is_first;       // no welcome has come since coffer_connect
    bool has_been_ready; // since coffer_connect
    int64_t give_up_ms;  // on the first welcome; 0 until the next tick
    int64_t patience_ms; // left for the rest of the first login, after that welcome
    int64_t dial_ms;     // when to dial
    int64_t waited_ms;   // since the dial, or the link's last message
    int failures;        // in a row
    Reason last_failure;
    bool has_joined;   // on this link
    bool is_announced; // the game has heard that this link is ready
    uint8_t nonce[NONCE_BYTES];
} Login;

typedef struct {
    int64_t hash; // as announced
    size_t size;
    size_t fetched;
    CatalogReader *reader; // NULL unless parts are awaited
    Catalog *next;         // takes over with the snapshot that answers the join

    // These are done with, and are freed a slice at each tick.
    CatalogReader *old_reader;
    Catalog *old_catalog;
} Download;

typedef struct {
    bool is_on;
    bool is_exact;
    char consumer[NAME_BYTES_MAX + 1]; // empty for the news alone
    int64_t heard;                     // the last event's number
    CofferRequest request;             // that asked for it
} Subscription;

typedef struct {
    Subscription agreed;      // the last that the server has accepted
    LIST(Subscription) asked; // those without an answer, in order
    Buffer held;              // events that are the agreed one's only if those are refused
} Listening;

// The world clock, as the server last told it.
typedef struct {
    bool is_counting;
    int64_t told_ms;
    int64_t heard_at_ms; // by the client's own clock
} ToldClock;

struct CofferClient {
    ClientHost host;
    int64_t now_ms;
    int64_t timeout_ms;
    unsigned update_choices;
    Phase phase;
    Login login;
    Seal seal;
    Buffer message; // the one being written
    Buffer opened;  // the one being read
    Buffer parts;   // of an update whose last has not come

    Catalog *catalog;
    Download download;
    Mirror mirror;
    Requests requests;
    Events events;
    Listening listening;
    Following following;
    Trade trade;
    ToldClock clock;
    Buffer exported;
};

// listening.c
// Adds the request that listens again on a new link.
void listening_resume(CofferClient *client, PendingList *repeats);
void listening_session_ended(Listening *listening);
void listening_free(Listening *listening);
void listening_answered(CofferClient *client, const WireAnswer *answer);
void listening_heard(CofferClient *client, const WireEvent *heard);
void listening_heard_news(CofferClient *client, const WireNews *news);

// pending.c: seals `client->message`, sends it, and empties it.
void client_send(CofferClient *client);

// These return false for a section that makes no sense here. See connecting.c and download.c.
bool connecting_challenged(CofferClient *client, Slice message);
bool connecting_welcomed(CofferClient *client, const WireWelcome *welcome);
void connecting_joined(CofferClient *client);
void connecting_dismissed(CofferClient *client, const WireGoodbye *goodbye, Slice cause);
// Hangs up, to try again later.
void connecting_retry(CofferClient *client, Reason reason);
// Hangs up for good.
void connecting_end(CofferClient *client, Reason reason);

void download_free(Download *download);
// Takes a catalog that nothing points into any more. Accepts NULL.
void download_discard(Download *download, Catalog *catalog);
void download_tidy(Download *download);
bool download_announced(CofferClient *client, const WireCatalog *announced);
bool download_part(CofferClient *client, const WireCatalogPart *part);
// Puts the announced catalog in use. Returns false if the client does not have it.
bool download_adopt(CofferClient *client);

#endif
