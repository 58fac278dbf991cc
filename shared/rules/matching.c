#include "rules/matching.h"

#include "base/require.h"

// The units of one lot that lie in one bin.
typedef struct {
    Lot *lot;
    size_t bin;
    int64_t units;
} Share;

struct Lot {
    bool is_needed_elsewhere; // so no more of it can be confined, now or later
    size_t count;
    Share shares[];
};

// A way from one bin to another. It is stale once `from` is empty.
typedef struct Move {
    Share *from;
    Share *to;
    uint32_t older; // the next between the same bins
} Move;

typedef struct {
    uint8_t queue[BINS_MAX];
    size_t queued;
    bool is_goal[BINS_MAX];
    uint32_t arrivals[BINS_MAX]; // the move into each bin that is reached; 0 for a start
} Search;

Matching matching_create(size_t bins) {
    REQUIRE(bins >= 1 && bins <= BINS_MAX);
    return (Matching){.bins = bins,
                      .newest_moves = alloc_zeroed(bins * bins, sizeof(uint32_t)),
                      .neighbours = alloc_zeroed(bins, sizeof(BinSet))};
}

void matching_free(Matching *matching) {
    map_clear(&matching->lots, free);
    free(matching->moves.at);
    free(matching->newest_moves);
    free(matching->neighbours);
}

static void set_bin(BinSet *set, size_t bin, bool is_in) {
    uint32_t bit = UINT32_C(1) << bin % BINS_IN_A_WORD;
    uint32_t *word = &set->words[bin / BINS_IN_A_WORD];
    *word = is_in ? *word | bit : *word & ~bit;
}

static Lot *lot_for(Matching *matching, Slice bins) {
    Lot *lot = map_get(&matching->lots, bins);
    if (lot == NULL) {
        lot = alloc_zeroed(1, sizeof(Lot) + bins.size * sizeof(Share));
        for (; lot->count < bins.size; lot->count++) {
            lot->shares[lot->count] = (Share){lot, bins.data[lot->count]};
        }
        map_put(&matching->lots, bins, lot);
    }
    matching->steps += (int64_t)bins.size;
    return lot;
}

static void add_units(Matching *matching, Share *share, int64_t units) {
    Lot *lot = share->lot;
    for (size_t i = 0; share->units == 0 && units > 0 && i < lot->count; i++) {
        uint32_t *newest =
            &matching->newest_moves[share->bin * matching->bins + lot->shares[i].bin];
        LIST_ADD(matching->moves, (Move){share, &lot->shares[i], *newest});
        *newest = (uint32_t)matching->moves.count;
        set_bin(&matching->neighbours[share->bin], lot->shares[i].bin, true);
        matching->steps++;
    }
    share->units += units;
}

Lot *matching_supply(Matching *matching, Slice bins, int64_t units) {
    REQUIRE(units >= 0 && bins.size > 0 && bins.data[bins.size - 1] == matching->bins - 1);
    Lot *lot = lot_for(matching, bins);
    add_units(matching, &lot->shares[lot->count - 1], units);
    return lot;
}

static uint32_t find_move(Matching *matching, size_t from, size_t to) {
    uint32_t *newest = &matching->newest_moves[from * matching->bins + to];
    while (*newest && matching->moves.at[*newest - 1].from->units == 0) {
        *newest = matching->moves.at[*newest - 1].older;
    }
    set_bin(&matching->neighbours[from], to, *newest != 0);
    matching->steps++;
    return *newest;
}

// Queues the bins that are one move on. Returns the first goal among them, or else BINS_MAX.
static size_t reach_from(Matching *matching, Search *search, size_t from) {
    for (size_t word = 0; word * BINS_IN_A_WORD < matching->bins; word++) {
        uint32_t fresh = matching->neighbours[from].words[word] & ~matching->reached.words[word];
        for (size_t bin = word * BINS_IN_A_WORD; fresh; bin++, fresh >>= 1) {
            uint32_t move = fresh & 1 ? find_move(matching, from, bin) : 0;
            if (move == 0) {
                continue;
            }
            set_bin(&matching->reached, bin, true);
            search->arrivals[bin] = move;
            search->queue[search->queued++] = (uint8_t)bin;
            if (search->is_goal[bin]) {
                return bin;
            }
        }
    }
    return BINS_MAX;
}

// Searches breadth first from the queued bins. Returns the nearest goal, or else BINS_MAX.
static size_t find_goal(Matching *matching, Search *search) {
    matching->reached = (BinSet){0};
    for (size_t i = 0; i < search->queued; i++) {
        set_bin(&matching->reached, search->queue[i], true);
        if (search->is_goal[search->queue[i]]) {
            return search->queue[i];
        }
    }
    size_t goal = BINS_MAX;
    for (size_t i = 0; i < search->queued && goal == BINS_MAX; i++) {
        goal = reach_from(matching, search, search->queue[i]);
    }
    return goal;
}

// Moves units along the path to the goal, and lowers `*units` to how many. Returns its start.
static size_t shift_units(Matching *matching, const Search *search, size_t goal, int64_t *units) {
    for (size_t bin = goal; search->arrivals[bin];) {
        const Share *from = matching->moves.at[search->arrivals[bin] - 1].from;
        *units = MIN_OF(*units, from->units);
        bin = from->bin;
    }
    REQUIRE(*units > 0);
    size_t bin = goal;
    while (search->arrivals[bin]) {
        Move move = matching->moves.at[search->arrivals[bin] - 1];
        move.from->units -= *units;
        add_units(matching, move.to, *units);
        bin = move.from->bin;
    }
    return bin;
}

bool matching_fill(Matching *matching) {
    for (;;) {
        Search search = {.queue = {(uint8_t)(matching->bins - 1)}, .queued = 1};
        bool is_full = true;
        for (size_t bin = 0; bin < matching->bins; bin++) {
            search.is_goal[bin] = matching->lacking[bin] > 0;
            is_full = is_full && !search.is_goal[bin];
        }
        size_t goal = is_full ? BINS_MAX : find_goal(matching, &search);
        if (goal == BINS_MAX) {
            return is_full;
        }
        int64_t units = matching->lacking[goal];
        shift_units(matching, &search, goal, &units);
        matching->lacking[goal] -= units;
    }
}

static Share *share_in(Lot *lot, size_t bin) {
    size_t i = 0;
    while (lot->shares[i].bin != bin) {
        i++;
        REQUIRE(i < lot->count);
    }
    return &lot->shares[i];
}

// Each unit leaves its bin for one of the few, and a path from there makes up for it.
int64_t matching_confine(Matching *matching, Lot *lot, size_t few, int64_t most) {
    REQUIRE(few > 0 && few < lot->count);
    int64_t confined = 0;
    while (confined < most && !lot->is_needed_elsewhere) {
        Search search = {.queued = few};
        for (size_t i = 0; i < lot->count; i++) {
            search.queue[i] = (uint8_t)lot->shares[i].bin;
            search.is_goal[lot->shares[i].bin] = lot->shares[i].units > 0;
        }
        size_t goal = find_goal(matching, &search);
        if (goal == BINS_MAX) {
            lot->is_needed_elsewhere = true;
            break;
        }
        Share *left = share_in(lot, goal);
        int64_t units = MIN_OF(most - confined, left->units);
        size_t start = shift_units(matching, &search, goal, &units);
        left->units -= units;
        add_units(matching, share_in(lot_for(matching, (Slice){search.queue, few}), start), units);
        confined += units;
    }
    return confined;
}
