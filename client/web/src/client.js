import {callsOf, checkText} from './arguments.js';
import {Driver} from './driver.js';
import {ENUMS, OWN, PRICE_MAX} from './generated/abi.js';
import {Requests} from './generated/requests.js';
import {settle} from './values.js';

/** @typedef {import('./model.js').Answer} Answer */
/** @typedef {import('./model.js').Integer} Integer */
/** @typedef {import('./model.js').Snapshot} Snapshot */

/**
 * @param {unknown} value
 * @param {string} what
 */
function checkFunction(value, what) {
    if (typeof value !== 'function') {
        throw new TypeError(`${what} must be a function`);
    }
}

/** @param {number} share */
function clamp(share) {
    return Math.min(Math.max(share, 0), 1);
}

/**
 * @param {(steps: import('./model.js').Steps) => unknown} gather
 * @param {(step: import('./arguments.js').Call[]) => void} take Is never called after this returns or throws.
 */
function gatherSteps(gather, take) {
    let isOpen = true;
    const steps = new Requests((name, values, options) => {
        if (!isOpen) {
            throw new TypeError('batch: a step came after its function had returned');
        }
        take(callsOf(name, values, options));
    });
    try {
        if (gather(steps) instanceof Promise) {
            throw new TypeError('batch: gather must not be async');
        }
    } finally {
        isOpen = false;
    }
}

/**
 * One login, in whichever role its ticket has. A request gives a promise of its answer, which never rejects.
 * @extends {Requests<Promise<Answer>>}
 */
export class Client extends Requests {
    #marshal;
    #c;
    #link;
    #driver;

    /**
     * Only `createClient` makes these.
     * @param {import('./marshal.js').Marshal} marshal
     * @param {import('./link.js').Link} link
     * @param {number} timeoutMs
     */
    constructor(marshal, link, timeoutMs) {
        const driver = new Driver(marshal, link, timeoutMs);
        super((name, values, options) => driver.ask(() => marshal.callAll(callsOf(name, values, options))));
        this.#marshal = marshal;
        this.#c = marshal.c;
        this.#link = link;
        this.#driver = driver;
    }

    /**
     * Starts a new login. From then on the client reconnects and resends by itself.
     * @param {string} url Such as `wss://play.example.com/v1/socket`.
     * @param {string} ticket
     * @returns {Promise<void>} Rejects with a CofferError. The snapshot's `trouble` has the same, so it may be ignored.
     */
    connect(url, ticket) {
        const isSocket = /^wss?:\/\//i.test(checkText(url, 'connect: url'));
        const reason = isSocket ? this.#c.connect(url, ticket) : 'bad_address';
        const login = reason === 'ok' ? this.#driver.awaitLogin() :
            this.#driver.refuseLogin(reason, isSocket ? '' : 'it must start with ws:// or wss://');
        login.catch(() => {});
        return login;
    }

    /**
     * Logs out. Requests without an answer end as `outcome_unknown`. Then the client holds no socket and no timer.
     * @returns {Promise<void>} The logout has had its time to arrive.
     */
    async disconnect() {
        this.#driver.steer(this.#c.disconnect);
        await this.#link.drained;
    }

    /** Drops the link and resumes at once. For when the game knows that its network has changed. */
    reconnect() {
        this.#driver.steer(this.#c.reconnect);
    }

    /**
     * The answer to `needs_ticket`: a fresh ticket for the same name.
     * @param {string} ticket
     * @returns {import('./generated/raw.js').Reason} `ok`, `bad_ticket`, or `not_connected` if the client is offline.
     */
    setTicket(ticket) {
        return this.#driver.steer(() => this.#c.setTicket(ticket));
    }

    /**
     * It is the same object until something changes.
     * @type {() => Snapshot}
     */
    getSnapshot = () => this.#driver.snapshot();

    /**
     * Calls the listener now, and after each change. Returns a function that ends this.
     * @type {(listener: (snapshot: Snapshot) => void) => () => void}
     */
    subscribe = listener => {
        checkFunction(listener, 'subscribe: listener');
        const subscription = {listener, version: this.#driver.store.version};
        listener(this.getSnapshot());
        this.#driver.subscriptions.add(subscription);
        return () => void this.#driver.subscriptions.delete(subscription);
    };

    /**
     * @param {import('./model.js').EventName} name
     * @param {(event: import('./model.js').CofferEvent) => void} listener
     * @returns {() => void} Removes the listener.
     */
    on(name, listener) {
        if (name !== 'saved' && (!Object.hasOwn(ENUMS.EventType, name) || String(name) === 'answer')) {
            throw new TypeError(`on: there is no event called ${name}`);
        }
        checkFunction(listener, 'on: listener');
        const listening = {name, listener};
        this.#driver.listenings.add(listening);
        return () => void this.#driver.listenings.delete(listening);
    }

    /**
     * The game's: makes the requests of `gather` one transaction. A refusal's `value` is the step at fault, from 1.
     * @param {(steps: import('./model.js').Steps) => void} gather It must make them all before it returns.
     * @param {import('./model.js').RequestOptions} [options]
     */
    batch(gather, options) {
        checkFunction(gather, 'batch: gather');
        const marshal = this.#marshal;
        return marshal.withScratch(() => {
            // Each step is copied as it comes, since a loop may change the same object for the next.
            const calls = [marshal.prepareAll([['beginBatch', []]])];
            gatherSteps(gather, step => calls.push(marshal.prepareAll(step)));
            calls.push(marshal.prepareAll(callsOf('sendBatch', [], options)));
            return this.#driver.ask(() => calls.map(call => call()).at(-1));
        });
    }

    /**
     * The game's: all the records that `history` finds, page after page. A refusal throws a CofferError.
     * @param {import('./model.js').Search} [search]
     * @returns {AsyncGenerator<import('./model.js').LedgerRecord, void>}
     */
    async *records(search = {}) {
        /** @type {Answer | undefined} */
        let page;
        do {
            page = await this.history({...search, ...page?.next});
            if (!page.ok) {
                throw this.#driver.error(page.reason, page.text);
            }
            yield* page.records;
        } while (page.next);
    }

    /**
     * What is open, shown or followed under that handle. It is the same object until it changes.
     * @param {Integer} handle
     */
    inventory(handle) {
        return this.#driver.store.inventory(handle);
    }

    /**
     * The inventory as JSON text, for `import`.
     * @param {Integer} handle
     */
    export(handle = OWN) {
        return this.#c.export(this.#c.inventory(handle));
    }

    /**
     * How many units are carried, as predicted. An inventory's `totals` are the confirmed ones.
     * @param {string} item
     * @param {Integer} handle
     */
    count(item, handle = OWN) {
        return this.#c.predictedCount(handle, this.#c.findItem(item));
    }

    /** The world clock, by which things spoil and crafts finish. It is 0 before the first login. */
    clockMs() {
        return this.#driver.worldClock.now();
    }

    /**
     * From 1 if the stack is new, or does not spoil, down to 0.
     * @param {import('./model.js').Stack} stack
     * @param {number} clockMs
     */
    freshness({age}, clockMs = this.clockMs()) {
        if (!age) {
            return 1;
        }
        return age.spoilsAtMs === null ? age.freshness : clamp((age.spoilsAtMs - clockMs) / age.shelfLifeMs);
    }

    /**
     * Of the order's next craft, from 0 to 1.
     * @param {import('./model.js').Order} order
     * @param {number} clockMs
     */
    progress({beginsMs, endsMs}, clockMs = this.clockMs()) {
        return endsMs > beginsMs ? clamp((clockMs - beginsMs) / (endsMs - beginsMs)) : 0;
    }

    /** @param {string} key */
    item(key) {
        return this.#driver.inventories.catalog.itemAt(this.#c.findItem(key));
    }

    items() {
        return this.#driver.inventories.catalog.items();
    }

    recipes() {
        return this.#driver.inventories.catalog.recipes();
    }

    shops() {
        return this.#driver.inventories.catalog.shops();
    }

    /**
     * The most that the tag can be; 0 if the item does not cap it.
     * @param {string} item
     * @param {string} tag
     */
    maxTag(item, tag) {
        return this.#c.itemMaxTag(this.#c.findItem(item), tag);
    }

    /**
     * How many times storage holds the inputs, or 0 without the flags and tools.
     * @param {string} recipe
     */
    craftable(recipe) {
        return this.#c.craftable(recipe);
    }

    /**
     * Whether the catalog has a combine for the two items, in either order.
     * @param {string} one
     * @param {string} other
     */
    canCombine(one, other) {
        return this.#c.canCombine(this.#c.findItem(one), this.#c.findItem(other));
    }

    /** @param {string} flag */
    hasFlag(flag) {
        return this.#c.hasFlag(flag);
    }

    /** @param {string} shop */
    isAtShop(shop) {
        return this.#c.isAtShop(shop);
    }

    /**
     * What the shop pays for one unit of the stack in that slot, which is less if it is worn.
     * @param {string} shop
     * @param {import('./model.js').Place} slot
     * @returns {readonly import('./model.js').Amount[]}
     */
    salePrice(shop, slot) {
        const stack = this.#c.predicted(slot);
        return settle(this.#marshal.structsFrom('Amount', PRICE_MAX, (price, room) =>
            this.#c.salePrice(shop, stack, price, room)));
    }

    /** The catalog as JSON, to keep for `offerCatalog`. Null before the first login. */
    catalogText() {
        return this.#c.catalogText();
    }

    /**
     * Spares the next login the download, if the server's catalog is still the same.
     * @param {string} text
     * @returns {import('./generated/raw.js').Reason} `ok`, `bad_catalog`, or `not_allowed` during a download.
     */
    offerCatalog(text) {
        return this.#c.offerCatalog(text);
    }

    /** Counts one of the `quietFrames`. */
    frame() {
        this.#c.frame();
    }

    /**
     * Whether `cue` events come.
     * @param {boolean} on
     */
    setSounds(on) {
        this.#c.setSounds(on);
    }
}
