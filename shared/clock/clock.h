// The machine's two clocks. Only programs and transports read them; the engine is told the time.
#ifndef COFFER_CLOCK_H
#define COFFER_CLOCK_H

#include <stdint.h>

// Never goes back, whatever happens to the time of day.
int64_t steady_ms(void);
int64_t steady_us(void);
// Since 1970. It may jump either way.
int64_t wall_ms(void);

#endif
