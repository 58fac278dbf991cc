#include "warnings/loop_text.h"

#include "warnings/loop_steps.h"

#include <inttypes.h>

enum { NAMED_STEPS_MAX = 50 };

typedef struct {
    int64_t gain;
    size_t makers;     // among the steps that are still to be named
    bool is_in_pocket; // the player is taken to begin with enough of it
} Holding;

typedef struct {
    Buffer *out;
    const Economy *economy;
    Holding *holdings; // by item
} Account;

static void write_terms(const Account *account, const Terms *terms) {
    LIST_EACH (i, *terms) {
        if (i > 0) {
            buffer_printf(account->out, i + 1 < terms->count ? ", " : " and ");
        }
        buffer_printf(account->out, "%" PRId64 " \"%s\"", terms->at[i].count,
                      account->economy->items.at[terms->at[i].item]->key);
    }
}

static void write_offer(const Account *account, LoopStep step) {
    const Exchange *offer = step.exchange;
    bool buys = offer->kind == EXCHANGE_BUY;
    buffer_printf(account->out, buys ? "buy " : "sell ");
    write_terms(account, buys ? &step.made : &step.spent);
    buffer_printf(account->out, " at \"%s\" for ", offer->key);
    write_terms(account, buys ? &step.spent : &step.made);
    if (offer->has_stock) {
        buffer_printf(account->out, " (stock %" PRId64 ")", offer->stock);
    } else if (offer->restock_seconds) {
        buffer_printf(account->out, " (%" PRId64 " every %" PRId64 " s)", offer->stock,
                      offer->restock_seconds);
    }
}

static void write_spoiling(const Account *account, LoopStep step) {
    buffer_printf(account->out, "let ");
    write_terms(account, &step.spent);
    buffer_printf(account->out, " spoil into ");
    write_terms(account, &step.made);
}

static void write_step(const Account *account, LoopStep step) {
    const Exchange *exchange = step.exchange;
    if (exchange->kind == EXCHANGE_SPOIL) {
        write_spoiling(account, step);
        return;
    }
    if (exchange->kind == EXCHANGE_CRAFT) {
        buffer_printf(account->out, "craft \"%s\"", exchange->key);
    } else if (exchange->kind == EXCHANGE_COMBINE) {
        buffer_printf(account->out, "apply \"%s\" to \"%s\"", exchange->key, exchange->to_key);
    } else {
        write_offer(account, step);
        return;
    }
    if (step.times > 1) {
        buffer_printf(account->out, " %" PRId64 " times", step.times);
    }
    buffer_printf(account->out, ", turning ");
    write_terms(account, &step.spent);
    buffer_printf(account->out, " into ");
    write_terms(account, &step.made);
}

static void add_step(const Account *account, LoopStep step) {
    LIST_EACH (i, step.spent) {
        Term term = step.spent.at[i];
        account->holdings[term.item].gain -= term.count;
    }
    LIST_EACH (i, step.made) {
        Term term = step.made.at[i];
        account->holdings[term.item].gain += term.count;
        account->holdings[term.item].makers++;
    }
}

static void write_gains(const Account *account) {
    Terms gains = {0};
    LIST_EACH (item, account->economy->items) {
        if (account->holdings[item].gain > 0) {
            LIST_ADD(gains, (Term){item, account->holdings[item].gain});
        }
    }
    write_terms(account, &gains);
    free(gains.at);
}

static bool is_ready(const Account *account, LoopStep step) {
    LIST_EACH (i, step.spent) {
        const Holding *holding = &account->holdings[step.spent.at[i].item];
        if (holding->makers && !holding->is_in_pocket) {
            return false;
        }
    }
    return true;
}

// Takes the first step whose inputs have been made. A loop has to start somewhere, so without such
// a step it takes the first of all, which is a purchase if there is one.
static LoopStep take_next_step(const Account *account, LoopSteps *rest) {
    size_t next = 0;
    while (next < rest->count && !is_ready(account, rest->at[next])) {
        next++;
    }
    next = next < rest->count ? next : 0;
    LoopStep step = rest->at[next];
    rest->count--;
    memmove(&rest->at[next], &rest->at[next + 1], (rest->count - next) * sizeof step);
    LIST_EACH (i, step.spent) {
        account->holdings[step.spent.at[i].item].is_in_pocket = true;
    }
    LIST_EACH (i, step.made) {
        account->holdings[step.made.at[i].item].makers--;
    }
    return step;
}

void loop_describe(Buffer *out, const Economy *economy, const RouteSteps *steps) {
    Account account = {out, economy, alloc_zeroed(economy->items.count, sizeof(Holding))};
    LoopSteps all = loop_steps_of(economy, steps);
    LoopSteps rest = {0};
    bool is_limited = false;
    LIST_EACH (i, all) {
        add_step(&account, all.at[i]);
        is_limited |= all.at[i].exchange->has_stock;
        LIST_ADD(rest, all.at[i]);
    }
    buffer_printf(out, is_limited ? "a loop, limited by stock, gains " : "a loop gains ");
    write_gains(&account);
    for (size_t named = 0; rest.count && named < NAMED_STEPS_MAX; named++) {
        buffer_printf(out, named ? "; " : ": ");
        write_step(&account, take_next_step(&account, &rest));
    }
    if (rest.count) {
        buffer_printf(out, "; and %zu more", rest.count);
    }
    free(rest.at);
    loop_steps_free(&all);
    free(account.holdings);
}
