// Judges what the server has drawn: that the table can give it, and that it draws the same again
// after a crash.
#include "proto/codec.h"
#include "records.h"

// All that may decide the draws, beside the seed. What plays no part is 0.
typedef struct {
    int64_t catalog;
    int64_t table;
    int64_t times;
    int64_t key;
    int64_t session;
    int64_t sequence;
    int64_t player; // these three for a player's own request
    int64_t erasures;
    int64_t earlier_rolls;
} DrawName;

typedef struct {
    uint64_t haul; // a fingerprint
    bool was_lost;
} FirstDraw;

void judge_learn_roll(Judge *judge, const DrawnRoll *roll) {
    LIST_ADD(judge->rolls, *roll);
}

bool judge_awaits_roll(const Judge *judge, bool counts_any) {
    for (size_t i = judge->next_roll; i < judge->rolls.count; i++) {
        if (counts_any || judge->rolls.at[i].player != NOBODY || judge->rolls.at[i].key) {
            return true;
        }
    }
    return false;
}

const Haul *rolls_next_haul(const Judge *judge) {
    static const Haul NOTHING;
    return judge->next_roll < judge->rolls.count ? &judge->rolls.at[judge->next_roll].haul
                                                 : &NOTHING;
}

static DrawName name_of(const Model *model, const DrawnRoll *roll, int64_t earlier_rolls) {
    DrawName name = {roll->catalog, roll->table, roll->times, roll->key};
    if (roll->player != NOBODY) {
        name.player = 1 + roll->player;
        name.earlier_rolls = earlier_rolls;
        LIST_EACH (i, model->books.erasures) {
            name.erasures += model->books.erasures.at[i].player == roll->player;
        }
    } else if (!roll->key) {
        name.session = roll->session;
        name.sequence = roll->sequence;
    }
    return name;
}

static uint64_t fingerprint_haul(const Haul *haul) {
    uint64_t hash = 1;
    for (int i = 0; i < haul->count; i++) {
        Line line = line_of_lot(&haul->lots[i]);
        hash = fingerprint_number(fingerprint_number(hash, line.item), line.count);
        hash = fingerprint_traits(hash, &line);
    }
    return hash;
}

static void check_against_first(Judge *judge, const DrawnRoll *roll, int64_t earlier_rolls,
                                bool is_lost) {
    DrawName name = name_of(&judge->model, roll, earlier_rolls);
    FirstDraw *first = map_get(&judge->first_draws, MAP_KEY(name));
    if (first == NULL) {
        first = NEW(FirstDraw);
        *first = (FirstDraw){fingerprint_haul(&roll->haul), is_lost};
        map_put(&judge->first_draws, MAP_KEY(name), first);
        return;
    }
    CHECK("loot", first->haul == fingerprint_haul(&roll->haul),
          "request %" PRId64 " rolls %s otherwise than the first time", roll->sequence,
          LOOT_TABLE_KEYS[roll->table]);
    Situation games = roll->key ? SEEN_KEY_ROLLED_AGAIN : SEEN_GAME_ROLLED_AGAIN;
    judge->coverage->seen[roll->player == NOBODY ? games : SEEN_PLAYER_ROLLED_AGAIN] +=
        first->was_lost;
}

void rolls_check(Judge *judge, const Caller *caller, int64_t sequence) {
    const Model *model = &judge->model;
    const RollOrder *order = &model->roll;
    CHECK("loot", judge->next_roll < judge->rolls.count, "request %" PRId64 " rolls nothing",
          sequence);
    const DrawnRoll *roll = &judge->rolls.at[judge->next_roll++];
    int player = caller->asker.player;
    CHECK("loot",
          roll->player == player && roll->sequence == sequence && roll->table == order->table &&
              roll->times == order->times,
          "request %" PRId64 " must roll %s %" PRId64 " times", sequence,
          LOOT_TABLE_KEYS[order->table], order->times);
    CHECK("loot", table_can_give(model->edition, roll->table, roll->times, &roll->haul),
          "%s cannot give what request %" PRId64 " gets", LOOT_TABLE_KEYS[roll->table], sequence);
    int64_t rolls = player == NOBODY ? 0 : model->holders[player].rolls[roll->table];
    check_against_first(judge, roll, rolls - roll->times, false);
    if (judge->next_roll == judge->rolls.count) {
        judge->next_roll = judge->rolls.count = 0;
    }
}

void rolls_note_restart(Judge *judge) {
    int64_t lost[PLAYERS][LOOT_TABLES] = {0};
    while (judge->next_roll < judge->rolls.count) {
        const DrawnRoll *roll = &judge->rolls.at[judge->next_roll++];
        int64_t earlier_rolls = 0;
        if (roll->player != NOBODY) {
            earlier_rolls = judge->model.holders[roll->player].rolls[roll->table] +
                            lost[roll->player][roll->table];
            lost[roll->player][roll->table] += roll->times;
        }
        check_against_first(judge, roll, earlier_rolls, true);
    }
    judge->next_roll = judge->rolls.count = 0;
}

uint64_t fingerprint_amount(uint64_t before, Dose amount) {
    return fingerprint_number(fingerprint_number(before + 1, amount.item), amount.count);
}

uint64_t fingerprint_amounts(uint64_t before, Packed amounts) {
    for (WireTag amount; wire_unpack(&amounts, FIELD_AMOUNTS, &amount);) {
        before = fingerprint_amount(before, (Dose){item_keyed(amount.name), amount.value});
    }
    return before;
}

bool rolls_are_listed(const Model *model, Totals totals, Packed listed) {
    uint64_t hash = 0;
    for (size_t i = totals.first; i < totals.end; i++) {
        hash = fingerprint_amount(hash, model->totals.at[i]);
    }
    return hash == fingerprint_amounts(0, listed);
}
