// Calls to the HTTP API. A call returns its answer, or throws Refusal or Disconnected.
import {currentTicket, signOut} from './session.js';
import {childOf} from './waiting.js';

const ANSWER_WAIT_MS = 30000;
export const RETRY_MS = 1000;

export class Refusal extends Error {
    /** @param {Api.Problem} problem */
    constructor(problem) {
        super(problem.title);
        this.problem = problem;
    }
}

/** No answer came, so a change may or may not have been made. */
export class Disconnected extends Error {}

/**
 * Whether the same call may well succeed in a moment.
 * @param {unknown} error
 */
export function isPassing(error) {
    const isBusy = error instanceof Refusal && [429, 503].includes(error.problem.status);
    return isBusy || error instanceof Disconnected;
}

/** @param {Api.Owner} owner */
export function membersOf(owner) {
    return {[owner.kind]: owner.name};
}

/**
 * Members that are empty or undefined are left out.
 * @param {string} route
 * @param {object} members
 */
export function urlOf(route, members) {
    const pairs = Object.entries(members)
        .filter(([, value]) => (value ?? '') !== '')
        .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    return `/v1/${route}${pairs.length ? '?' : ''}${pairs.join('&')}`;
}

/**
 * Returns a successful response, whose body is still to be read. A refused ticket signs out.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function open(url, options) {
    const ticket = currentTicket();
    const headers = {...options.headers, Authorization: `Bearer ${ticket}`};
    let problem;
    try {
        const response = await fetch(url, {...options, headers, cache: 'no-store', credentials: 'omit'});
        if (response.ok) {
            return response;
        }
        problem = await response.json();
    } catch {
        throw new Disconnected();
    }
    // A proxy that cannot reach the server answers in words of its own.
    if (typeof problem?.reason !== 'string') {
        throw new Disconnected();
    }
    if (problem.status === 401 && ticket === currentTicket()) {
        signOut(problem.reason);
    }
    throw new Refusal(problem);
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @param {AbortSignal} signal
 * @param {number} waitMs
 */
async function call(url, options, signal, waitMs) {
    const attempt = childOf(signal);
    const timer = setTimeout(() => attempt.abort(), waitMs);
    try {
        const response = await open(url, {...options, signal: attempt.signal});
        return await response.json();
    } catch (error) {
        throw error instanceof Refusal ? error : new Disconnected();
    } finally {
        clearTimeout(timer);
        attempt.abort();
    }
}

/**
 * @template {keyof Api.Queries} Name
 * @param {Name} name
 * @param {object} members
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Queries[Name]>}
 */
export function query(name, members, signal, waitMs = ANSWER_WAIT_MS) {
    return call(urlOf(name, members), {}, signal, waitMs);
}

/**
 * The entries of a list's first pages.
 * @template {'rights' | 'group_rights' | 'stocks'} Name
 * @param {Name} name
 * @param {object} members
 * @param {number} pages the most to ask for
 * @param {AbortSignal} signal
 */
export async function queryEntries(name, members, pages, signal) {
    /** @type {Api.Queries[Name]['entries'][number][]} */
    const entries = [];
    /** @type {string | null} */
    let after = '';
    for (let page = 0; page < pages && after !== null; page++) {
        /** @type {Api.Queries[Name]} */
        const answer = await query(name, {...members, after}, signal);
        entries.push(...answer.entries);
        after = answer.next;
    }
    return {entries, hasMore: after !== null};
}

/**
 * @param {string} name
 * @param {Api.Members} members
 * @param {AbortSignal} signal
 * @param {string} [key]
 * @returns {Promise<Api.Answer>}
 */
export function request(name, members, signal, key) {
    const headers = {'Content-Type': 'application/json', ...(key ? {'Idempotency-Key': key} : {})};
    const options = {method: 'POST', headers, body: JSON.stringify(members)};
    return call(`/v1/${name}`, options, signal, ANSWER_WAIT_MS);
}
