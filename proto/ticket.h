// Tickets are HS256 JSON Web Tokens. Their first two parts, the claims, cross the wire; the third,
// the signature, never does.
#ifndef COFFER_TICKET_H
#define COFFER_TICKET_H

#include "base/problem.h"
#include "proto/digest.h"
#include "proto/reasons.h"
#include "proto/wire_limits.h"

#define DEV_SECRET "coffer-development-secret-known-to-everyone"

#define USUAL_AUDIENCE "coffer"

#define TICKET_TIME_MAX INT64_C(253402300800) // the year 10000

// These numbers are saved.
typedef enum { ROLE_PLAYER, ROLE_GAME, ROLE_SUPPORT, ROLE_VIEWER, ROLE_COUNT } Role;

// As a ticket spells it.
const char *role_name(Role role);

typedef struct {
    char name[NAME_BYTES_MAX + 1];
    char account[NAME_BYTES_MAX + 1]; // may be empty
    Role role;
    bool creative;
    int64_t not_before; // both in seconds since 1970
    int64_t expires_at;
} Claims;

// Appends a signed ticket.
void ticket_make(Buffer *out, Slice secret, const Claims *claims);

// Cuts a ticket into its signed part and its signature.
bool ticket_split(Slice ticket, Slice *signed_part, Digest *signature);

// Reads the signed part. It neither checks a signature nor looks at the time. A ticket that has an
// `aud` must name the audience, unless that is NULL. A problem names the claim, but not its value.
bool ticket_read(Slice signed_part, const char *audience, Claims *claims, Problem *problem);
// The same for a whole ticket, as far as can be told without the server's settings.
bool ticket_check(Slice ticket, Problem *problem);

#endif
