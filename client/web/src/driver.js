// Runs the library: polls it whenever the link or the caller has given it something to do, and passes on
// its answers and events. Only deadlines need a timer, so a hidden page, whose timers come late, plays on.
import {CofferError} from './error.js';
import {Events} from './events.js';
import {Inventories} from './inventories.js';
import {Store} from './store.js';
import {present} from './values.js';
import {Watchdog} from './watchdog.js';
import {WorldClock} from './world_clock.js';

/** @typedef {import('./model.js').Answer} Answer */
/** @typedef {import('./model.js').CofferEvent} CofferEvent */
/** @typedef {import('./generated/raw.js').RawEvent} RawEvent */
/** @typedef {{name: import('./model.js').EventName, listener: (event: CofferEvent) => void}} Listening */
/** @typedef {{listener: (snapshot: import('./model.js').Snapshot) => void, version: number}} Subscription */

const CONNECTING_TICK_MS = 50;
const READY_TICK_MS = 1000;
const UNPROMPTED_ROUNDS_MAX = 100;

/**
 * A listener that throws is reported as an event target's would be, and the others still run.
 * @template T
 * @param {(value: T) => void} listener
 * @param {T} value
 */
function tell(listener, value) {
    try {
        listener(value);
    } catch (error) {
        queueMicrotask(() => {
            throw error;
        });
    }
}

export class Driver {
    /** @type {Set<Listening>} */
    listenings = new Set();
    /** @type {Set<Subscription>} */
    subscriptions = new Set();

    #marshal;
    #c;
    #link;
    #events;
    #watchdog;
    #readyTickMs;
    /** @type {Map<number, (answer: Answer) => void>} */
    #waiting = new Map();
    /** @type {{resolve: () => void, reject: (error: CofferError) => void} | null} */
    #login = null;
    #isAwake = false;
    /** The rounds since the link or the timer last asked for one. */
    #unpromptedRounds = 0;
    /** @type {number | undefined} */
    #timer;
    #state = 'offline';

    /**
     * @param {import('./marshal.js').Marshal} marshal
     * @param {import('./link.js').Link} link
     * @param {number} timeoutMs
     */
    constructor(marshal, link, timeoutMs) {
        this.#marshal = marshal;
        this.#c = marshal.c;
        this.#link = link;
        this.#watchdog = new Watchdog(timeoutMs);
        this.#readyTickMs = Math.min(timeoutMs / 2, READY_TICK_MS);
        this.inventories = new Inventories(marshal);
        this.store = new Store(marshal.c, this.inventories);
        this.worldClock = new WorldClock(marshal);
        this.#events = new Events(marshal, this.inventories);
        link.onEvent = () => this.#prompt();
    }

    snapshot() {
        return this.store.snapshot(this.#waiting.size);
    }

    /**
     * Makes a call that changes nothing of the snapshot unless it changes the state.
     * @template T
     * @param {() => T} call
     */
    steer(call) {
        const before = this.#c.state();
        const result = call();
        if (this.#c.state() !== before) {
            this.store.version++;
        }
        this.#wake();
        return result;
    }

    /**
     * @param {() => unknown} makeRequest Returns its id.
     * @returns {Promise<Answer>}
     */
    ask(makeRequest) {
        const id = this.#send(makeRequest);
        this.#touch();
        return new Promise(resolve => this.#waiting.set(id, resolve));
    }

    /**
     * Waits for the login that has just been started, in place of any earlier one.
     * @returns {Promise<void>}
     */
    awaitLogin() {
        this.#login?.reject(this.error('logged_out'));
        this.store.trouble = null;
        this.#touch();
        return new Promise((resolve, reject) => {
            this.#login = {resolve, reject};
        });
    }

    /**
     * For a login that could not even start. An earlier one goes on.
     * @param {import('./generated/raw.js').Reason} reason
     * @param {string} text
     */
    refuseLogin(reason, text) {
        const error = this.error(reason, text);
        if (this.#c.state() === 'offline') {
            this.store.trouble = {reason, message: error.message};
            this.#touch();
        }
        return Promise.reject(error);
    }

    /**
     * @param {import('./generated/raw.js').Reason} reason
     * @param {string} [text]
     */
    error(reason, text) {
        return new CofferError(reason, this.#c.reasonText(reason), text);
    }

    /** @param {() => unknown} makeRequest */
    #send(makeRequest) {
        if (!this.#c.pending()) {
            this.#watchdog.asked(this.#link.clock.now());
        }
        return /** @type {number} */ (makeRequest());
    }

    /** The caller has changed something in the library. */
    #touch() {
        this.store.version++;
        this.#wake();
    }

    #prompt() {
        this.#unpromptedRounds = 0;
        this.#wake();
    }

    /** @param {number} ms */
    #promptIn(ms) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#prompt(), ms);
    }

    // Never at once, so that no listener runs within a call of its own, and a burst is one round.
    #wake() {
        if (!this.#isAwake) {
            this.#isAwake = true;
            queueMicrotask(() => this.#run());
        }
    }

    #run() {
        this.#isAwake = false;
        // Offline, an answer needs no network. So a listener that tries again would never let the page go on.
        if (++this.#unpromptedRounds > UNPROMPTED_ROUNDS_MAX) {
            this.#promptIn(0);
            return;
        }
        for (let address = this.#c.poll(); address; address = this.#c.poll()) {
            this.#take(address, this.#marshal.structAt('Event', address));
        }
        this.worldClock.hear();
        const state = this.#c.state();
        if (state !== this.#state) {
            this.#state = state;
            this.store.version++;
        }
        if (state === 'ready') {
            this.#watch();
        }
        if (state === 'connecting' || state === 'ready') {
            this.#promptIn(state === 'ready' ? this.#readyTickMs : CONNECTING_TICK_MS);
        } else {
            clearTimeout(this.#timer);
        }
        for (const subscription of this.subscriptions) {
            if (subscription.version !== this.store.version) {
                subscription.version = this.store.version;
                tell(subscription.listener, this.snapshot());
            }
        }
    }

    #watch() {
        const due = this.#watchdog.check(this.#link.clock.now(), this.#link.heardMs, this.#c.pending() > 0);
        if (due === 'ask') {
            this.#send(this.#c.sync);
            this.#wake();
        } else if (due === 'drop') {
            this.#c.reconnect();
            this.#touch();
        }
    }

    /**
     * @param {number} address
     * @param {RawEvent} raw
     */
    #take(address, raw) {
        if (raw.type === 'answer') {
            this.#takeAnswer(address, raw);
            return;
        }
        // What a periodic snapshot does change has its own events.
        if (raw.type !== 'snapshot' || raw.cause !== 'periodic') {
            this.store.version++;
        }
        if (raw.type === 'catalog') {
            this.inventories.forgetCatalog();
        }
        this.#followLogin(raw);
        const due = [...this.listenings].filter(({name}) =>
            name === raw.type || (name === 'saved' && this.#c.eventIsSaved(address)));
        if (due.length) {
            const event = this.#events.event(address, raw);
            // One listener may remove another.
            due.forEach(listening => this.listenings.has(listening) && tell(listening.listener, event));
        }
    }

    /**
     * @param {number} address
     * @param {RawEvent} raw
     */
    #takeAnswer(address, raw) {
        this.#watchdog.answered();
        // Nobody waits for the watchdog's.
        const resolve = this.#waiting.get(raw.request);
        if (resolve) {
            this.#waiting.delete(raw.request);
            this.store.version++;
            resolve(this.#events.answer(address, raw));
        }
    }

    /**
     * An event of an earlier login can still come after the next has been started, so the state decides.
     * @param {RawEvent} raw
     */
    #followLogin({type, reason, text}) {
        if (type === 'connected' && this.#c.state() === 'ready') {
            this.store.trouble = null;
            this.#login?.resolve();
            this.#login = null;
        } else if (type === 'disconnected' || type === 'needs_ticket') {
            this.store.trouble = {reason, message: this.error(reason).message};
        } else if (type === 'ended' && this.#c.state() === 'offline') {
            const error = this.error(reason, present(text));
            this.store.trouble = {reason, message: error.message};
            this.#login?.reject(error);
            this.#login = null;
        }
    }
}
