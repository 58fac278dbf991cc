// Copies stacks, inventories and the trade out of the library, whose own are valid only until the next poll.
import {Catalog} from './catalog.js';
import {OWN} from './generated/abi.js';
import {parseJson} from './json.js';
import {listOf, present, tagsOf} from './values.js';
import {verbsOf} from './verbs.js';

/** @typedef {import('./generated/raw.js').RawStack} RawStack */
/** @typedef {import('./model.js').Stack} Stack */

/** The handle of an inventory that is only a copy. */
export const NO_HANDLE = -1;

/**
 * @param {RawStack} a
 * @param {RawStack} b
 */
function areSame(a, b) {
    return a.item === b.item && a.count === b.count && a.serial === b.serial && a.traits === b.traits &&
        a.isTurned === b.isTurned;
}

/** @param {import('./model.js').Container} container */
function isHeld({key}) {
    return key.startsWith('@');
}

export class Inventories {
    #marshal;
    #c;

    /** @param {import('./marshal.js').Marshal} marshal */
    constructor(marshal) {
        this.#marshal = marshal;
        this.#c = marshal.c;
        this.catalog = new Catalog(marshal);
    }

    forgetCatalog() {
        this.catalog = new Catalog(this.#marshal);
    }

    /**
     * @param {RawStack} raw
     * @returns {Stack | null}
     */
    stack(raw) {
        const c = this.#c;
        const item = this.catalog.itemAt(raw.item);
        if (!item) {
            return null;
        }
        // Most stacks have no details and no age, and each question is a call into WebAssembly.
        const isPlain = !raw.traits;
        const dataText = isPlain ? null : c.stackData(raw);
        return {
            item,
            count: raw.count,
            serial: raw.serial,
            isTurned: raw.isTurned,
            tags: isPlain ? {} : tagsOf(i => c.tagAt(raw, i)),
            data: dataText === null ? null : parseJson(dataText),
            dataText,
            boundTo: isPlain ? null : c.stackBoundTo(raw),
            age: isPlain ? null : this.#age(raw),
            weight: c.stackWeight(raw),
            contents: isPlain ? [] : Array.from({length: c.bagLength(raw)}, (_, i) => this.stack(c.bagStack(raw, i))),
        };
    }

    /**
     * @param {number} inventory Its address.
     * @param {number} handle
     * @returns {import('./model.js').Inventory}
     */
    inventory(inventory, handle) {
        const c = this.#c;
        const isPredicted = handle !== NO_HANDLE && c.pending() > 0;
        const isOpen = handle > OWN && listOf(i => c.opened(i) < 0 ? null : c.opened(i)).includes(handle);
        const all = listOf(i => c.container(inventory, i) || null)
            .map(container => this.#container(container, handle, isPredicted, isOpen));
        const containers = all.filter(container => !isHeld(container));
        const totals = this.#marshal.structsFrom('Stack', c.totals(inventory, 0, 0), (stacks, room) =>
            c.totals(inventory, stacks, room));
        const address = (/** @type {import('./generated/raw.js').RawSlot} */ slot) =>
            slot.index < 0 ? null : {...slot, inventory: handle};
        const confirmedBelt = Array.from({length: c.beltLength(inventory)}, (_, i) => address(c.belt(inventory, i)));
        return {
            handle,
            name: present(c.inventoryName(inventory)),
            isChest: c.inventoryIsChest(inventory),
            layout: c.inventoryLayout(inventory),
            ownName: c.inventoryOwnName(inventory),
            revision: c.inventoryRevision(inventory),
            containers: Object.fromEntries(containers.map(container => [container.key, container])),
            orders: listOf(i => {
                const order = c.order(inventory, i);
                return order.recipe === null ? null : {...order, recipe: order.recipe};
            }),
            held: all.filter(isHeld),
            totals: Object.fromEntries(totals.map(({item, count}) => [present(this.catalog.itemAt(item)).key, count])),
            weight: isPredicted ? c.predictedWeight(handle) : c.weight(inventory),
            weightTier: c.weightTier(inventory),
            belt: confirmedBelt.map((slot, i) => handle === OWN ? address(c.predictedBelt(i)) : slot),
            hand: address(handle === OWN ? c.predictedHand() : c.hand(inventory)),
            hotbarLength: c.hotbarLength(inventory),
            confirmedWeight: c.weight(inventory),
            confirmedBelt,
            confirmedHand: address(c.hand(inventory)),
        };
    }

    /** @returns {import('./model.js').Trade | null} */
    trade() {
        const c = this.#c;
        const address = c.trade();
        if (!address) {
            return null;
        }
        const trade = this.#marshal.structAt('Trade', address);
        return {
            ...trade,
            partner: present(trade.partner),
            gives: listOf(i => this.stack(c.ownOffer(i))).map((stack, i) => ({slot: c.ownOfferSlot(i), stack})),
            gets: listOf(i => this.stack(c.partnerOffer(i))),
        };
    }

    /**
     * @param {RawStack} raw
     * @returns {import('./model.js').Age | null}
     */
    #age(raw) {
        const shelfLifeMs = this.#c.shelfLifeMs(raw);
        if (!shelfLifeMs) {
            return null;
        }
        const spoilsAtMs = this.#c.spoilsAtMs(raw);
        return spoilsAtMs < 0 ? {spoilsAtMs: null, freshness: this.#c.freshness(raw, 0)} : {spoilsAtMs, shelfLifeMs};
    }

    /**
     * @param {number} container Its address.
     * @param {number} handle
     * @param {boolean} isPredicted
     * @param {boolean} isOpen Whether it is an open chest's.
     * @returns {import('./model.js').Container}
     */
    #container(container, handle, isPredicted, isOpen) {
        const c = this.#c;
        const key = present(c.containerKey(container));
        const shape = c.containerShape(container);
        const length = c.containerLength(container);
        const slots = listOf(index => {
            const place = {inventory: handle, container: key, index};
            const confirmed = c.containerStack(container, index);
            const drawn = isPredicted ? c.predicted(place) : confirmed;
            // A list may be predicted to grow.
            if (index >= length && !drawn.item) {
                return null;
            }
            const stack = this.stack(drawn);
            const isSame = areSame(drawn, confirmed);
            return {
                inventory: handle,
                container: key,
                index,
                name: c.slotName(container, index),
                stack,
                confirmed: isSame ? stack : this.stack(confirmed),
                isPredicted: !isSame,
                category: stack && c.category(container, drawn.item),
                corner: shape === 'grid' ? c.gridCorner(container, index) : index,
            };
        });
        const permit = isOpen ? c.permit(handle, key) : null;
        return {
            key,
            shape,
            capacity: c.containerCapacity(container),
            gridWidth: c.gridWidth(container),
            slots,
            weight: c.containerWeight(container),
            maxWeight: c.containerMaxWeight(container),
            tier: c.containerTier(container),
            isBank: c.containerIsBank(container),
            isLocked: c.containerIsLocked(container),
            isTakeOnly: c.containerIsTakeOnly(container),
            permit: permit && {...permit, verbs: verbsOf(permit.verbs)},
        };
    }
}
