// The statements that fetch one of the server's lists, page by page, to print or to compare it.
#include "base/text.h"
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>
#include <string.h>

#define GROUP_PREFIX "group:"

typedef struct {
    LIST(CofferEntry) entries; // which own their texts
    const char *prefix;        // for the names that are being fetched; may be NULL
    bool has_more;
} Listing;

typedef CofferRequest AskForPage(const Call *call, CofferClient *client, const char *after);

static CofferRequest ask_for_online(const Call *call, CofferClient *client, const char *after) {
    (void)call;
    return coffer_list_online(client, after);
}

static CofferRequest ask_for_players(const Call *call, CofferClient *client, const char *after) {
    return coffer_list_players(client, call_name(call, 0), after);
}

static CofferRequest ask_for_chests(const Call *call, CofferClient *client, const char *after) {
    return coffer_list_chests(client, call_name(call, 0), after);
}

static CofferRequest ask_for_rights(const Call *call, CofferClient *client, const char *after) {
    return coffer_list_rights(client, call_owner(call, 0), after);
}

static CofferRequest ask_for_groups(const Call *call, CofferClient *client, const char *after) {
    return coffer_list_group_rights(client, call_owner(call, 0).name,
                                    after ? after + strlen(GROUP_PREFIX) : NULL);
}

static CofferRequest ask_for_mailings(const Call *call, CofferClient *client, const char *after) {
    (void)call;
    (void)after;
    return coffer_list_mailings(client);
}

static void take_page(void *context, const CofferEvent *answer) {
    Listing *listing = context;
    for (size_t i = 0; coffer_entry(answer, i); i++) {
        CofferEntry entry = *coffer_entry(answer, i);
        Buffer name = {0};
        buffer_printf(&name, "%s%s", listing->prefix ? listing->prefix : "", entry.name);
        entry.name = alloc_text(buffer_text(&name));
        entry.container = entry.container ? alloc_text(entry.container) : NULL;
        buffer_free(&name);
        LIST_ADD(listing->entries, entry);
    }
    listing->has_more = answer->value;
}

static bool fetch_pages(Call *call, AskForPage *ask, Listing *listing) {
    Actor *asker = call->actor ? call_asker(call, call->actor) : stage_game(call->stage);
    bool is_well = asker != NULL;
    size_t first = listing->entries.count;
    for (listing->has_more = true; is_well && listing->has_more;) {
        size_t known = listing->entries.count;
        const char *after = known > first ? listing->entries.at[known - 1].name : NULL;
        is_well =
            call_await(call, asker, (Awaited){ask(call, asker->client, after), take_page, listing});
    }
    return is_well;
}

// A chest's rights go on with those of groups.
static bool fetch(Call *call, AskForPage *ask, Listing *listing) {
    bool is_fetched = fetch_pages(call, ask, listing);
    if (!is_fetched || ask != ask_for_rights || call_owner(call, 0).kind != COFFER_OWNER_CHEST) {
        return is_fetched;
    }
    listing->prefix = GROUP_PREFIX;
    return fetch_pages(call, ask_for_groups, listing);
}

static void listing_free(Listing *listing) {
    LIST_EACH (i, listing->entries) {
        free((char *)listing->entries.at[i].name);
        free((char *)listing->entries.at[i].container);
    }
    free(listing->entries.at);
}

static bool has_terms(const CofferEntry *entry) {
    return entry->verbs || entry->container || entry->quota;
}

static cJSON *terms_to_json(const CofferEntry *entry) {
    cJSON *terms = cJSON_CreateObject();
    cJSON_AddStringToObject(terms, "name", entry->name);
    cJSON *verbs = cJSON_AddArrayToObject(terms, "verbs");
    for (int bit = 0; VERB_WORDS[bit]; bit++) {
        if (entry->verbs == 0 || entry->verbs >> bit & 1) {
            cJSON_AddItemToArray(verbs, cJSON_CreateString(VERB_WORDS[bit]));
        }
    }
    if (entry->container) {
        cJSON_AddStringToObject(terms, "container", entry->container);
    }
    if (entry->quota) {
        json_add_int(terms, "quota", entry->quota);
        json_add_int(terms, "period", entry->period);
    }
    return terms;
}

// The names are a list of their own, and "terms" follows if any right has some.
static void print_as_json(Stage *stage, const Listing *listing, const char *member) {
    cJSON *object = answer_to_json(COFFER_OK);
    cJSON *names = cJSON_AddArrayToObject(object, member);
    LIST_EACH (i, listing->entries) {
        cJSON_AddItemToArray(names, cJSON_CreateString(listing->entries.at[i].name));
    }
    cJSON *terms = NULL;
    LIST_EACH (i, listing->entries) {
        if (has_terms(&listing->entries.at[i])) {
            terms = terms ? terms : cJSON_AddArrayToObject(object, "terms");
            cJSON_AddItemToArray(terms, terms_to_json(&listing->entries.at[i]));
        }
    }
    print_json(stage, object);
}

static void print_terms(Buffer *out, const CofferEntry *entry) {
    buffer_printf(out, "%s", entry->verbs ? ", only" : "");
    draw_verbs(out, entry->verbs);
    if (entry->container) {
        buffer_printf(out, ", in %s", entry->container);
    }
    if (entry->quota) {
        buffer_printf(out, ", quota %" PRId64 " per %" PRId64 " s", entry->quota, entry->period);
    }
}

static void print_entry(Buffer *out, const CofferEntry *entry) {
    buffer_printf(out, "%s%s%s", entry->name, entry->is_public ? ", public" : "",
                  entry->with_session ? ", tied" : "");
    print_terms(out, entry);
    buffer_printf(out, entry->seconds ? ", %" PRId64 " s left\n" : "\n", entry->seconds);
}

static bool print(Call *call, AskForPage *ask, const char *member) {
    Listing listing = {0};
    bool is_fetched = fetch(call, ask, &listing);
    if (is_fetched && call->stage->is_json) {
        print_as_json(call->stage, &listing, member);
    } else if (is_fetched) {
        LIST_EACH (i, listing.entries) {
            print_entry(&call->stage->output, &listing.entries.at[i]);
        }
    }
    listing_free(&listing);
    return is_fetched;
}

static bool compare(Call *call, AskForPage *ask) {
    Listing listing = {0};
    Buffer found = {0};
    bool is_same = fetch(call, ask, &listing);
    if (is_same) {
        LIST_EACH (i, listing.entries) {
            buffer_printf(&found, "%s%s", i ? " " : "", listing.entries.at[i].name);
        }
        is_same = compare_words(call, call->given->names.count - 1, &found);
    }
    listing_free(&listing);
    return is_same;
}

bool act_online(Call *call) {
    return print(call, ask_for_online, "players");
}

bool act_players(Call *call) {
    return print(call, ask_for_players, "players");
}

bool act_chests(Call *call) {
    return print(call, ask_for_chests, "chests");
}

bool act_rights(Call *call) {
    return print(call, ask_for_rights, "rights");
}

static void print_mailings_as_json(Stage *stage, const Listing *listing) {
    cJSON *object = answer_to_json(COFFER_OK);
    cJSON *mailings = cJSON_AddArrayToObject(object, "mailings");
    LIST_EACH (i, listing->entries) {
        cJSON *mailing = cJSON_CreateObject();
        cJSON_AddItemToArray(mailings, mailing);
        int64_t number = 0;
        text_to_int(slice_of(listing->entries.at[i].name), &number);
        json_add_int(mailing, "number", number);
        json_add_int(mailing, "delivered", listing->entries.at[i].value);
    }
    print_json(stage, object);
}

bool act_mailings(Call *call) {
    Listing listing = {0};
    bool is_fetched = fetch(call, ask_for_mailings, &listing);
    if (is_fetched && call->stage->is_json) {
        print_mailings_as_json(call->stage, &listing);
    } else if (is_fetched) {
        LIST_EACH (i, listing.entries) {
            buffer_printf(&call->stage->output, "%s: %" PRId64 " delivered\n",
                          listing.entries.at[i].name, listing.entries.at[i].value);
        }
    }
    listing_free(&listing);
    return is_fetched;
}

bool expect_mailings(Call *call) {
    Listing listing = {0};
    bool is_same = fetch(call, ask_for_mailings, &listing) &&
                   compare_numbers(call, (int64_t)listing.entries.count);
    listing_free(&listing);
    return is_same;
}

bool expect_players(Call *call) {
    return compare(call, ask_for_players);
}

bool expect_chests(Call *call) {
    return compare(call, ask_for_chests);
}

bool expect_rights(Call *call) {
    return compare(call, ask_for_rights);
}
