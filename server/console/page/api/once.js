// Makes a change at most once. A change keeps its Idempotency-Key until the server has said how it ended,
// so that asking again, even after a reload of the page, gets the first answer.
import {Refusal, request} from './client.js';

const SETTLING_STATUSES = [400, 404, 409];

// crypto.randomUUID exists only in secure contexts.
function newKey() {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    return `console-${Array.from(bytes, byte => byte.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * @param {string} name
 * @param {Api.Members} members what is to be done, which is all that makes two changes the same
 * @param {Api.Members} options such as `why` and `if_revision`
 * @param {AbortSignal} signal
 */
export async function requestOnce(name, members, options, signal) {
    const change = `coffer.unanswered ${name} ${JSON.stringify(members)}`;
    const key = sessionStorage.getItem(change) ?? newKey();
    sessionStorage.setItem(change, key);
    try {
        const answer = await request(name, {...members, ...options}, signal, key);
        sessionStorage.removeItem(change);
        return answer;
    } catch (error) {
        if (error instanceof Refusal && SETTLING_STATUSES.includes(error.problem.status)) {
            sessionStorage.removeItem(change);
        }
        throw error;
    }
}
