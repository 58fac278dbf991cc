// The world clock, by which crafts finish and food spoils. Each inventory brings a reading, and the page
// counts on from that by itself.

let aheadOfPageMs = 0;

/** @param {number} clockMs */
export function setWorldClock(clockMs) {
    aheadOfPageMs = clockMs - performance.now();
}

export function worldNow() {
    return performance.now() + aheadOfPageMs;
}

/** @param {number} seconds as a list has just given them */
export function worldTimeIn(seconds) {
    return worldNow() + 1000 * seconds;
}
