// The snapshots. Each is read only when someone asks, and stays the same object until something changes.
import {OWN} from './generated/abi.js';
import {listOf, settle} from './values.js';

/** @typedef {import('./model.js').Inventory} Inventory */
/** @typedef {import('./model.js').Snapshot} Snapshot */

const FIRST_SWEEP_AT = 64;

export class Store {
    /** @type {Snapshot['trouble']} */
    trouble = null;
    /** Counts the changes. */
    version = 0;

    #c;
    #inventories;
    /** @type {Map<number, {version: number, inventory: Inventory}>} */
    #byHandle = new Map();
    #sweepAt = FIRST_SWEEP_AT;
    /** @type {{version: number, snapshot: Snapshot} | undefined} */
    #last;

    /**
     * @param {import('./generated/raw.js').Functions} c
     * @param {import('./inventories.js').Inventories} inventories
     */
    constructor(c, inventories) {
        this.#c = c;
        this.#inventories = inventories;
    }

    /** @param {number} pending */
    snapshot(pending) {
        if (this.#last?.version === this.version) {
            return this.#last.snapshot;
        }
        const old = this.#last?.snapshot;
        /** @type {(handleAt: (index: number) => number) => Inventory[]} */
        const list = handleAt => listOf(i => this.inventory(handleAt(i)));
        // It is new even if its parts are not, since a flag, the catalog or what is followed may have changed.
        const snapshot = Object.freeze({
            state: this.#c.state(),
            trouble: settle(this.trouble),
            pending,
            own: this.inventory(OWN),
            chests: settle(list(this.#c.opened), old?.chests),
            shown: settle(list(this.#c.shown), old?.shown),
            trade: settle(this.#inventories.trade(), old?.trade),
        });
        this.#last = {version: this.version, snapshot};
        return snapshot;
    }

    /** @param {import('./model.js').Integer} wanted */
    inventory(wanted) {
        const address = this.#c.inventory(wanted);
        if (!address) {
            return null;
        }
        const handle = Number(wanted);
        const old = this.#byHandle.get(handle);
        if (old?.version === this.version) {
            return old.inventory;
        }
        const inventory = settle(this.#inventories.inventory(address, handle), old?.inventory);
        this.#byHandle.set(handle, {version: this.version, inventory});
        this.#sweep();
        return inventory;
    }

    // No event tells of the end of a follow that the game itself has asked for.
    #sweep() {
        if (this.#byHandle.size < this.#sweepAt) {
            return;
        }
        for (const handle of this.#byHandle.keys()) {
            if (!this.#c.inventory(handle)) {
                this.#byHandle.delete(handle);
            }
        }
        this.#sweepAt = this.#byHandle.size * 2 + FIRST_SWEEP_AT;
    }
}
