// More than the longest wait between two dials, so that one late timer is enough for the next.
const STEP_MS_MAX = 2000;

/**
 * A steady clock that all but stands while nothing reads it. A browser may freeze a page for minutes,
 * and the server has not been slow for that: its message may be next in line.
 */
export class Clock {
    #readAt = performance.now();
    #ms = 0;

    now() {
        const real = performance.now();
        this.#ms += Math.min(real - this.#readAt, STEP_MS_MAX);
        this.#readAt = real;
        return this.#ms;
    }
}
