// The one table through which a feature attaches to the engine. Every member may be left out.
//
// Calls run from features down through the engine's layers. These tables are the only way back up,
// so the engine's own upper layers have one each, too. Hooks run in the order of the tables.
#ifndef COFFER_FEATURE_H
#define COFFER_FEATURE_H

#include "common/host.h"

typedef struct Admission Admission;
typedef struct Connection Connection;
typedef struct Committed Committed;
typedef struct Owner Owner;
typedef struct Request Request;

typedef struct {
    int type; // of the request's section
    Reason (*run)(Request *request);
} RequestHandler;

// A kind of saved document, for the audit, backups and repairs. They have no engine and no catalog.
typedef struct {
    const char *prefix; // of its keys
    bool (*is_sound)(Slice key, Slice cells);
} DocumentKind;

// Cells of a module's own in the documents of players, chests and mailboxes.
typedef struct {
    const char *prefix; // of their names
    // Gets a cell without that prefix, while the owner is loaded. Returns false if it is damaged.
    bool (*read)(Engine *engine, Owner *owner, Cell cell);
    // Saves all of them again, for a document that is written anew.
    void (*save_all)(Engine *engine, Owner *owner);
    // For a repair that has read them from a backup: forgets, in memory, what may have changed
    // since. It may be NULL.
    void (*start_afresh)(Engine *engine, Owner *owner);
} OwnerCells;

// A short map from names to numbers that is always in memory: see documents/world.h.
typedef struct {
    char letter;                       // from 'a' to 'z', and no other list's; it is saved
    bool (*is_valid_name)(Slice name); // NULL accepts any
} WorldList;

// Something that happens at a time on the world clock: see documents/timers.h.
typedef struct {
    WorldList list;    // in which the timers are saved
    const char *cause; // that the ledger records
    unsigned traits;   // MAKES_UNITS and DESTROYS_UNITS, as a request has them in the schema
    // A handler, with the server itself as the actor. After a refusal it is tried again soon.
    Reason (*fire)(Request *request, Slice name);
} TimerType;

// What a process answers in place of a time.
#define DUE_NEVER INT64_MAX
#define DUE_AFTER_A_CHANGE (INT64_MAX - 1) // it waits for something in the owner, such as room

// Something that time does to an owner. Nothing is saved or queued for it outside that owner, so an
// owner that nobody uses costs nothing, and catches up when it is next wanted: see
// dispatch/catching_up.h.
typedef struct {
    const char *cause; // that the ledger records
    unsigned traits;   // as a timer's
    // When it next has something to do, on the world clock. It may be too early, and never too
    // late. It is asked after each load, commit and reload of an owner, so it must be quick.
    int64_t (*due_ms)(Engine *engine, Owner *owner);
    // A handler, with the server itself as the actor, for that owner alone. The transaction's
    // `now_ms` starts at the time that was due. It does at least what is due then, and may go on to
    // `until_ms`, moving `now_ms` along, for as long as nothing that it makes can fall due itself.
    // It may go further, up to the clock, only by also doing what the others would have done.
    // After a refusal it is tried again soon, and requests do not wait for it.
    Reason (*run)(Request *request, Owner *owner, int64_t until_ms);
    // A change of the owner can alter what it does later. So while it has a time, the others go no
    // further than their own due times, as for DUE_AFTER_A_CHANGE.
    bool heeds_changes;
} Process;

// A number for the metrics.
typedef struct {
    const char *name;
    const char *help;
    int64_t (*read)(const Engine *engine);
} Gauge;

typedef enum { OWNER_UNUSED, OWNER_IN_USE, OWNER_HAS_WORK_WAITING } OwnerUse;

typedef struct {
    // Each of these lists ends with zeros.
    const RequestHandler *requests;
    const DocumentKind *documents;
    const OwnerCells *owner_cells;
    const WorldList *const *lists;
    const TimerType *const *timers;
    const Process *const *processes; // of two that are due together, the first listed runs first
    const Gauge *gauges;

    // The engine's life.
    void (*world_loaded)(Engine *engine); // what it changes is saved before anyone is served
    void (*tick)(Engine *engine);
    void (*before_save)(Engine *engine);   // last call to add patches to a group
    void (*before_reload)(Engine *engine); // drop all pointers into the catalog

    // A request has succeeded so far. A reason refuses it after all.
    Reason (*check_request)(Request *request);

    // A commit, in this order. These cannot fail, and must not write to slots.
    void (*slots_changed)(Engine *engine, const Committed *committed); // no revision has risen yet
    void (*owner_changed)(Engine *engine, Owner *owner);
    void (*committed)(Engine *engine, const Committed *committed);

    // Owners.
    void (*chest_wanted)(Engine *engine,
                         Owner *chest); // before a request uses it; it need not exist
    void (*inventory_replaced)(Engine *engine, Owner *owner); // pointers into the old one are void
    // It is destroyed or, with REASON_HELD_ELSEWHERE, goes to another world. Unpin it.
    void (*owner_leaving)(Engine *engine, Owner *owner, Reason reason);
    OwnerUse (*owner_use)(const Owner *owner); // asked when another world wants it
    bool (*is_closed_to_players)(const Engine *engine, const Owner *chest); // whatever their rights
    // For a player with no plain right to the chest, which is not public: see access/access.h.
    void (*admit)(const Engine *engine, const Owner *player, const Owner *chest,
                  Admission *admission);
    void (*rights_changed)(Engine *engine, Owner *owner); // by a request, before its commit
    void (*all_rights_changed)(Engine *engine);
    void (*notice_arrived)(Engine *engine, Slice player, Slice text); // see holds_send_notice

    // Connections.
    void (*before_send)(Connection *connection); // send what must not be overtaken
    // Append sections that go with the owner's inventory, whole or as changes, except to watchers.
    // Clients learn that they have changed by transaction_touch.
    void (*put_with_inventory)(const Owner *owner, Buffer *out);
    void (*put_update)(Connection *connection, Buffer *update); // append sections that are due
    void (*disconnected)(Connection *connection, Reason reason);
} Feature;

// Features end with NULL.
typedef const Feature *const *Features;

#define FEATURES_EACH(feature, features)                                                           \
    for (Features feature = (features); *(feature); (feature)++)

enum { FEATURES_MAX = 32, FEATURE_MEMBERS = sizeof(Feature) / sizeof(void *) };

// For each member of the table, the features that have it. Some hooks run in every request, and few
// features have any one of them.
typedef struct {
    const Feature *with[FEATURE_MEMBERS][FEATURES_MAX + 1];
} FeatureIndex;

void feature_index_build(FeatureIndex *index, Features features);

#define FEATURES_WITH(engine, member)                                                              \
    ((engine)->feature_index.with[offsetof(Feature, member) / sizeof(void *)])

// Calls the hook of each feature that has it.
#define FEATURES_CALL(engine, hook, ...)                                                           \
    FEATURES_EACH (each_, FEATURES_WITH(engine, hook)) {                                           \
        (*each_)->hook(__VA_ARGS__);                                                               \
    }

#endif
