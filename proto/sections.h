// The sections of schema.def as C structs. Their slices point into the message that was read.
#ifndef COFFER_SECTIONS_H
#define COFFER_SECTIONS_H

#include "base/bytes.h"
#include "proto/wire_limits.h"

typedef enum { OWNER_PLAYER, OWNER_CHEST, OWNER_MAILBOX, OWNER_ERASED } OwnerKind;

typedef enum {
    CAUSE_JOIN,
    CAUSE_PERIODIC,
    CAUSE_REQUEST, // the receiver's own
    CAUSE_REFUSAL,
    CAUSE_OTHER, // another connection's request
} Cause;

typedef enum { RETAG_SET, RETAG_RAISE, RETAG_LOWER } Retagging;

typedef enum { EXTENT_STACK, EXTENT_CONTAINER, EXTENT_ALL } Extent;

// What becomes of the units that an add has no room for.
typedef enum { EXCESS_LEFT, EXCESS_REFUSED, EXCESS_SPILLED, EXCESS_MAILED } Excess;

typedef enum {
    EVENT_USED,
    EVENT_DROPPED,
    EVENT_EXPIRED,
    EVENT_EMPTIED,
    EVENT_CRAFTED,
    EVENT_NOTED,
    EVENT_LOST, // stands in for one whose saved form is damaged
    EVENT_BOUGHT,
    EVENT_SOLD,
    EVENT_TRADED,
    EVENT_ROLLED,
} EventKind;

// What the serial of a move in the ledger names.
typedef enum { SERIAL_OF_UNIT, SERIAL_OF_STACK, SERIAL_OF_ENDED_STACK } SerialNaming;

// What the units of such a move had otherwise before it, as bits.
enum { CHANGED_SERIAL = 1, CHANGED_TAGS = 2, CHANGED_DATA = 4, CHANGED_BINDING = 8 };

typedef enum { NEWS_ARRIVED, NEWS_LEFT, NEWS_OPENED, NEWS_CLOSED } NewsKind;

// The verbs of a right to a chest, as bits.
enum { MAY_VIEW = 1, MAY_DEPOSIT = 2, MAY_WITHDRAW = 4, MAY_ARRANGE = 8, MAY_DISCARD = 16 };
enum { VERB_BITS = 5, MAY_ALL = (1 << VERB_BITS) - 1 };

enum { OWN_INVENTORY = 0 };

// Section types come in pages, and each page has the same ranges: other sections, then operations,
// then queries. A query's answer is not kept, so it runs again if it is sent again.
enum { TYPES_IN_A_PAGE = 256, FIRST_OPERATION = 64, FIRST_QUERY = 192 };

// Numbers are all 64 bits wide here, so that a value is checked before it is ever narrowed.
typedef struct {
    int64_t kind;
    Slice name;
} OwnerName;

typedef struct {
    int64_t inventory; // OWN_INVENTORY or a chest's handle
    Slice container;   // empty for the first
    int64_t slot;
} Place;

typedef struct {
    int64_t slot;
    int64_t item;
    int64_t count;
} WireStack;

// A list that stays in its encoded form.
typedef struct {
    int64_t count;
    Slice bytes;
} Packed;

// A part of an owner's inventory. One stack is named by its serial or, if that is 0, by its slot.
typedef struct {
    OwnerName owner;
    int64_t serial;
    Slice container;
    int64_t slot;
    int64_t extent;
} Target;

// What stays behind when a target is emptied.
typedef struct {
    int64_t bound;
    Packed names; // of items and kinds
} Keep;

typedef struct {
    Slice name;
} WireName;

typedef struct {
    int64_t slot;
    int64_t serial;
} WireSerial;

typedef struct {
    Slice name;
    int64_t value;
} WireTag;

typedef struct {
    int64_t slot;
    int64_t turned;
    int64_t in_hand;
    int64_t belt;
    Packed tags;
    Slice contents; // a container section, or nothing
} WireTraits;

typedef struct {
    int64_t slot;
    Slice data;
    Slice bound_to;
} WireIdentity;

typedef struct {
    int64_t slot;
    int64_t slowing;
    int64_t time_ms;
} WireAge;

typedef struct {
    Slice item;
    int64_t serial;
} WireMade;

typedef struct {
    Slice item;
    int64_t count;
    int64_t serial;
    int64_t is_received;
    int64_t is_inside;
} WireGoods;

// The ledger finds a record by both.
typedef struct {
    int64_t number;
    int64_t unix_ms;
} RecordId;

// Room for an entry of any list.
typedef union {
    Place place;
    WireStack stack;
    WireSerial serial;
    WireTag tag;
    WireTraits traits;
    WireIdentity identity;
    WireAge age;
    WireMade made;
    WireGoods goods;
    WireName name;
    RecordId record;
} ListEntry;

#define C_TYPE_FLAG int64_t
#define C_TYPE_HASH int64_t
#define C_TYPE_ITEM int64_t
#define C_TYPE_RECIPE int64_t
#define C_TYPE_REASON int64_t
#define C_TYPE_U8 int64_t
#define C_TYPE_U16 int64_t
#define C_TYPE_U32 int64_t
#define C_TYPE_U64 int64_t
#define C_TYPE_FIXED Slice
#define C_TYPE_BYTES Slice
#define C_TYPE_NAME Slice
#define C_TYPE_OWNER OwnerName
#define C_TYPE_PARTY OwnerName
#define C_TYPE_PLACE Place
#define C_TYPE_TARGET Target
#define C_TYPE_KEEP Keep
#define C_TYPE_NAMES Packed
#define C_TYPE_PLACES Packed
#define C_TYPE_STACKS Packed
#define C_TYPE_SLOTS Packed
#define C_TYPE_SERIALS Packed
#define C_TYPE_TAGS Packed
#define C_TYPE_AMOUNTS Packed
#define C_TYPE_RECORDS Packed
#define C_TYPE_TRAITS Packed
#define C_TYPE_IDENTITIES Packed
#define C_TYPE_AGES Packed
#define C_TYPE_MADE Packed
#define C_TYPE_GOODS Packed

#define FIELD(kind, name, least, most) C_TYPE_##kind name;
#define LATER FIELD
#define SECTION(number, TYPE, Struct, name, fields)                                                \
    typedef struct {                                                                               \
        fields char not_empty;                                                                     \
    } Struct;
#include "proto/schema.def"
#undef FIELD
#undef LATER

typedef enum {
#define SECTION(number, TYPE, Struct, name, fields) SECTION_##TYPE = (number),
#include "proto/schema.def"
} SectionType;

// A union is as large as its largest member, which is how the compiler finds the highest number.
typedef union {
#define SECTION(number, TYPE, Struct, name, fields) char name[(number) + 1];
#include "proto/schema.def"
} RoomForEachType;

// The size of an array that has a place for each known type.
enum { SECTION_TYPES = sizeof(RoomForEachType) };

typedef struct {
    int type;                // a SectionType, or a number that a newer peer knows
    bool has_unknown_fields; // as read: bytes follow the last field that this version knows
    union {
#define SECTION(number, TYPE, Struct, name, fields) Struct name;
#include "proto/schema.def"
    };
} Section;

#endif
