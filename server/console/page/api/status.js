// Asks for the server's status once a second. That tells who is signed in, whether the server is there,
// and when the ticket has expired. The last answers are kept for the overview's charts.
import {Disconnected, query, Refusal} from './client.js';
import {pause} from './waiting.js';

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const ANSWER_WAIT_MS = 8000;
export const KEPT_MS = 5 * 60 * 1000;

/** @typedef {{ms: number, status: Api.Status | null}} Sample The status is null if none came. */

export const server = {
    /** @type {Api.Status | null} The last that came. */
    status: null,
    /** @type {Refusal | Disconnected | null} Why the last did not come. */
    trouble: null,
    /** @type {Sample[]} Oldest first, by the page's monotonic clock. */
    samples: [],
};

const changes = new EventTarget();

/**
 * Calls the listener now, and after each poll.
 * @param {AbortSignal} signal
 * @param {() => void} listener
 */
export function onStatus(signal, listener) {
    changes.addEventListener('status', listener, {signal});
    listener();
}

/** Records are labelled by the server's clock, which may be far from the browser's. */
export function serverNow() {
    return server.status?.unix_ms ?? Date.now();
}

/** @param {AbortSignal} signal */
export async function watchStatus(signal) {
    Object.assign(server, {status: null, trouble: null, samples: []});
    while (!signal.aborted) {
        let status = null;
        let trouble = null;
        try {
            status = await query('status', {}, signal, ANSWER_WAIT_MS);
        } catch (error) {
            trouble = error instanceof Refusal ? error : new Disconnected();
        }
        if (signal.aborted) {
            return;
        }
        const ms = performance.now();
        server.status = status ?? server.status;
        server.trouble = trouble;
        server.samples = [...server.samples.filter(sample => sample.ms > ms - KEPT_MS), {ms, status}];
        changes.dispatchEvent(new Event('status'));
        await pause(document.hidden ? HIDDEN_POLL_MS : POLL_MS, signal);
    }
}
