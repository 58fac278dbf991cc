// What a game's engine would give: a clock, a wait and a safe save, for POSIX and for Windows.
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

long long now_ms(void);
// Returns early if the socket has something to read. It may be -1.
void wait_for_socket(long long socket, int most_ms);

// Waits until what has been written is on the disk.
bool sync_file(FILE *file);
// Gives a file another's name, in one step.
bool replace_file(const char *from, const char *to);

#endif
