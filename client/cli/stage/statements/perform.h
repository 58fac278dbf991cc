// Carries statements out. Each form of forms.def has one function here, by its kind and name.
#ifndef COFFER_PERFORM_H
#define COFFER_PERFORM_H

#include "base/json.h"
#include "language/statement.h"
#include "stage/stage.h"

// On failure, the stage's `failure` says why.
bool perform(Stage *stage, const Statement *statement);

// What a form's function gets. It runs after the actor's barrier.
typedef struct {
    Stage *stage;
    Actor *actor;         // NULL if the form has none
    CofferClient *client; // the actor's
    const Statement *statement;
    const Captures *given;
    LIST(char *) texts; // freed after the statement
    bool is_failed;     // set by a send_ function that could not make its request
} Call;

#define RESULT_send CofferRequest
#define RESULT_act bool
#define RESULT_expect bool
#define RESULT_rig bool
#define FORM(kind, name, pattern, help) RESULT_##kind kind##_##name(Call *call);
#include "language/forms.def"
#undef FORM

// call.c. These turn the statement's words into the library's terms.
const char *call_name(const Call *call, size_t index);
int64_t call_number(const Call *call, size_t index);
CofferOwner call_owner(const Call *call, size_t index);
// The statement's JSON. NULL if it has none, or says "none".
const char *call_json(const Call *call);
// Kept until the statement ends.
const char *call_text(Call *call, Slice slice);
// What `pin` or `export` has kept under that $name. NULL, with a failure, if there is nothing.
const char *call_pinned(Call *call, const char *name);
// Who can make a query of the game's for the actor now. NULL, with a failure, if nobody.
Actor *call_asker(Call *call, Actor *actor);
// Waits for the answer to the request that has just been made, and lets `look` see it. Fails if it
// is refused.
bool call_await(Call *call, Actor *asker, Awaited awaited);
// Asks the server for the owner's slots, in that way.
bool call_inspect(Call *call, Actor *asker, CofferOwner owner,
                  void (*look)(void *, const CofferEvent *), void *context);

// naming.c. Those that can fail set `is_failed`.
// A slot's name is looked up in `inventory`, if that is given, and else in what the actor has open.
CofferSlot call_slot(Call *call, WrittenSlot slot, const CofferInventory *inventory);
CofferSlot call_owners_slot(Call *call, CofferOwner owner, WrittenSlot written);
// Without a part, all of the owner.
CofferTarget call_target(Call *call, CofferOwner owner, const WrittenSlot *part);
// The statement's first OWNER, with its first part if it has one.
CofferTarget call_first_target(Call *call);
const char *call_recipe(const Call *call);
// Those after "for", or 0 without it.
int64_t call_seconds(const Call *call);

// send_game.c: ties the next right to the session if the statement says so, and gives its seconds.
int64_t begin_right(const Call *call);

// The object that --json prints for an answer; print_json adds it to the output, and frees it.
cJSON *answer_to_json(CofferReason reason);
void print_json(Stage *stage, cJSON *object);
// Fails with the refusal's reason, in JSON too if that is wanted.
bool fail_refused(Stage *stage, CofferReason reason);

// expect_identity.c: whether the statement is about the stack's data or binding, and not its item.
bool is_about_identity(const Call *call, CofferStack stack);
bool compare_identity(Call *call, CofferStack stack);

// expect_spoiling.c
bool compare_spoiling(Call *call, CofferStack stack);

// expect.c: holds a slot against the statement's ITEM (NULL for empty), COUNT and TAGS, or against
// its data or binding.
bool compare_slot(Call *call, const CofferInventory *inventory, CofferSlot slot, CofferStack stack,
                  const char *item);
bool compare_numbers(const Call *call, int64_t found);
bool has_inventory(const Call *call);
// Frees `found`.
bool compare_words(const Call *call, size_t count, Buffer *found);

// compose.c: forgets what the actor has said about its next request, and any batch.
void compose_give_up(Actor *actor);
// Call before a request is sent. If a bad line has spoiled it, this gives it up, and fails.
bool compose_check_unspoiled(Call *call);

// outcome.c: sends the request, and holds its answer against what the statement expects.
bool perform_request(Call *call, CofferRequest (*send)(Call *call));
// Whether the statement says `-> refused`, with no reason or with this one.
bool is_refusal_expected(const Statement *statement, CofferReason reason);

// rig.c: these frame a scenario in `coffer test`.
bool rig_open(Stage *stage, const Statement *statements, size_t count, uint64_t seed);
bool rig_close(Stage *stage);

#endif
