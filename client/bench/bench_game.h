// The game's side of a benchmark: it fills the inventories, checks them afterwards, and erases
// them.
#ifndef COFFER_BENCH_GAME_H
#define COFFER_BENCH_GAME_H

#include "base/problem.h"
#include "bench/workload.h"
#include "websocket/client.h"

typedef struct {
    CofferClient *game;
    DialTrouble trouble;
    Workload *workload;
    size_t players;
    const CofferItem *filler;
    const char *recipe; // NULL unless the work crafts
    int64_t *revisions; // of each player, once filled
    const PlayerTotals *totals;
    int64_t filler_found;
    Problem *problem;
    bool has_failed;
} BenchGame;

// Takes the workload, the players and the problem. Completes the workload.
bool bench_game_prepare(BenchGame *bench_game, const char *address);
// Holds each inventory against what its player was told.
bool bench_game_check(BenchGame *bench_game, const PlayerTotals *totals);
// Call in any case.
void bench_game_finish(BenchGame *bench_game);

#endif
