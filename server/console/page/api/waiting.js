// Waits that end early when their signal aborts. None of them rejects, so callers check the signal.

/**
 * A controller that also aborts with its parent.
 * @param {AbortSignal} parent
 */
export function childOf(parent) {
    const child = new AbortController();
    if (parent.aborted) {
        child.abort();
    }
    parent.addEventListener('abort', () => child.abort(), {signal: child.signal});
    return child;
}

/**
 * For work of which only the newest counts: each call aborts the signal that the last one returned.
 * @param {AbortSignal} parent
 */
export function latestOnly(parent) {
    let current = childOf(parent);
    return () => {
        current.abort();
        current = childOf(parent);
        return current.signal;
    };
}

/**
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
    return new Promise(resolve => {
        const end = () => {
            clearTimeout(timer);
            signal.removeEventListener('abort', end);
            resolve();
        };
        const timer = setTimeout(end, signal.aborted ? 0 : ms);
        signal.addEventListener('abort', end);
    });
}

/** @param {AbortSignal} signal */
export async function whenVisible(signal) {
    while (document.hidden && !signal.aborted) {
        const hidden = childOf(signal);
        document.addEventListener('visibilitychange', () => hidden.abort(), {signal: hidden.signal});
        await new Promise(resolve => hidden.signal.addEventListener('abort', resolve));
    }
}

/**
 * Returns a function that has the work done soon. Runs never overlap and are at least `restMs` apart, and
 * all calls during one run or its rest are served by one more.
 * @param {() => Promise<void>} work
 * @param {number} restMs
 * @param {AbortSignal} signal
 */
export function coalesced(work, restMs, signal) {
    let isWanted = false;
    let isRunning = false;
    async function run() {
        isRunning = true;
        while (isWanted && !signal.aborted) {
            isWanted = false;
            await work();
            await pause(restMs, signal);
        }
        isRunning = false;
    }
    return () => {
        isWanted = true;
        if (!isRunning) {
            run();
        }
    };
}
