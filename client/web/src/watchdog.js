// Notices a link that has died without a word. A browser answers the server's pings, but does not tell
// the page of them. So a quiet link is asked a question, and one that leaves questions open is dropped.

const PATIENCE_TIMEOUTS = 2;

export class Watchdog {
    #timeoutMs;
    #patienceMs;
    #askedMs = 0;

    /** @param {number} timeoutMs */
    constructor(timeoutMs) {
        this.#timeoutMs = timeoutMs;
        this.#patienceMs = PATIENCE_TIMEOUTS * timeoutMs;
    }

    /**
     * The client has begun to wait for an answer.
     * @param {number} nowMs
     */
    asked(nowMs) {
        this.#askedMs = nowMs;
    }

    answered() {
        this.#patienceMs = PATIENCE_TIMEOUTS * this.#timeoutMs;
    }

    /**
     * @param {number} nowMs
     * @param {number} heardMs
     * @param {boolean} isWaiting
     * @returns {'wait' | 'ask' | 'drop'}
     */
    check(nowMs, heardMs, isWaiting) {
        if (!isWaiting) {
            return nowMs - heardMs > this.#timeoutMs ? 'ask' : 'wait';
        }
        if (nowMs - Math.max(heardMs, this.#askedMs) <= this.#patienceMs) {
            return 'wait';
        }
        // The request or the network may just be slow. Then it must get through in the end.
        this.#patienceMs *= 2;
        return 'drop';
    }
}
