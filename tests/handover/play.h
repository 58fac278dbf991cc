// What players and games do of their own accord.
#ifndef COFFER_HANDOVER_PLAY_H
#define COFFER_HANDOVER_PLAY_H

// Picks how busy this run is.
void play_start(void);
void play_step(void);

#endif
