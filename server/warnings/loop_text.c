#include "warnings/loop_text.h"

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

static void write_terms(const Account *account, const Terms *terms, int64_t times) {
    LIST_EACH (i, *terms) {
        if (i > 0) {
            buffer_printf(account->out, i + 1 < terms->count ? ", " : " and ");
        }
        buffer_printf(account->out, "%" PRId64 " \"%s\"", terms->at[i].count * times,
                      account->economy->items.at[terms->at[i].item]->key);
    }
}

static void write_offer(const Account *account, RouteStep step) {
    const Exchange *offer = step.exchange;
    bool buys = offer->kind == EXCHANGE_BUY;
    buffer_printf(account->out, buys ? "buy " : "sell ");
    write_terms(account, buys ? &offer->made : &offer->spent, step.times);
    buffer_printf(account->out, " at \"%s\" for ", offer->key);
    write_terms(account, buys ? &offer->spent : &offer->made, step.times);
    if (offer->has_stock) {
        buffer_printf(account->out, " (stock %" PRId64 ")", offer->stock);
    }
}

static void write_step(const Account *account, RouteStep step) {
    const Exchange *exchange = step.exchange;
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
    write_terms(account, &exchange->spent, step.times);
    buffer_printf(account->out, " into ");
    write_terms(account, &exchange->made, step.times);
}

static void add_step(const Account *account, RouteStep step) {
    LIST_EACH (i, step.exchange->spent) {
        Term term = step.exchange->spent.at[i];
        account->holdings[term.item].gain -= term.count * step.times;
    }
    LIST_EACH (i, step.exchange->made) {
        Term term = step.exchange->made.at[i];
        account->holdings[term.item].gain += term.count * step.times;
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
    write_terms(account, &gains, 1);
    free(gains.at);
}

static bool is_ready(const Account *account, const Exchange *exchange) {
    LIST_EACH (i, exchange->spent) {
        const Holding *holding = &account->holdings[exchange->spent.at[i].item];
        if (holding->makers && !holding->is_in_pocket) {
            return false;
        }
    }
    return true;
}

// Takes the first step whose inputs have been made. A loop has to start somewhere, so without such
// a step it takes the first of all, which is a purchase if there is one.
static RouteStep take_next_step(const Account *account, RouteSteps *rest) {
    size_t next = 0;
    while (next < rest->count && !is_ready(account, rest->at[next].exchange)) {
        next++;
    }
    next = next < rest->count ? next : 0;
    RouteStep step = rest->at[next];
    rest->count--;
    memmove(&rest->at[next], &rest->at[next + 1], (rest->count - next) * sizeof step);
    LIST_EACH (i, step.exchange->spent) {
        account->holdings[step.exchange->spent.at[i].item].is_in_pocket = true;
    }
    LIST_EACH (i, step.exchange->made) {
        account->holdings[step.exchange->made.at[i].item].makers--;
    }
    return step;
}

void loop_describe(Buffer *out, const Economy *economy, const RouteSteps *steps) {
    Account account = {out, economy, alloc_zeroed(economy->items.count, sizeof(Holding))};
    RouteSteps rest = {0};
    bool is_limited = false;
    LIST_EACH (i, *steps) {
        add_step(&account, steps->at[i]);
        is_limited |= steps->at[i].exchange->has_stock;
        LIST_ADD(rest, steps->at[i]);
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
    free(account.holdings);
}
