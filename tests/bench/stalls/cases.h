// Each case starts a world of its own, and prints one row or a few.
#ifndef COFFER_STALL_CASES_H
#define COFFER_STALL_CASES_H

// greedy_players.c
void case_hauling(void);
void case_belting(void);
void case_littering(void);
void case_waving(void);
void case_shuffling(void);
void case_writing(void);
void case_pestering(void);
void case_logins(void);

// large_reads.c
void case_large_world(void);
void case_piles(void);
void case_rights(void);
void case_import(void);

// erasure.c
void case_erasure(void);
void case_database_erasure(void);

// players.c
void case_players(void);
void case_database_players(void);

// far_database.c
void case_far_hauling(void);
void case_far_ageing(void);
void case_far_batch(void);
void case_far_stampede(void);

#endif
