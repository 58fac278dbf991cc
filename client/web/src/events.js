// Copies answers and events out of the library, with their lists.
import {STRUCTS} from './generated/abi.js';
import {NO_HANDLE} from './inventories.js';
import {listOf, present, settle} from './values.js';
import {verbsOf} from './verbs.js';

/** @typedef {import('./generated/raw.js').RawEvent} RawEvent */
/** @typedef {import('./generated/raw.js').Structs} Structs */

export class Events {
    #marshal;
    #c;
    #inventories;

    /**
     * @param {import('./marshal.js').Marshal} marshal
     * @param {import('./inventories.js').Inventories} inventories
     */
    constructor(marshal, inventories) {
        this.#marshal = marshal;
        this.#c = marshal.c;
        this.#inventories = inventories;
    }

    /**
     * @param {number} address
     * @param {RawEvent} raw What lies there.
     * @returns {import('./model.js').CofferEvent}
     */
    event(address, raw) {
        const {type, reason, cue, cause, slot, count, value, serial, player, chest} = raw;
        return settle({
            type, reason, cue, cause, slot, count, value, serial, player, chest,
            message: present(this.#c.reasonText(reason)),
            item: this.#inventories.catalog.itemAt(raw.item),
            stack: this.#inventories.stack(raw.stack),
            text: present(raw.text),
            bytes: this.#marshal.bytesAt(raw.bytes, raw.size).slice(),
            entries: this.#entries(address),
            rolled: this.#list('Amount', i => this.#c.rolled(address, i)),
        });
    }

    /**
     * @param {number} address
     * @param {RawEvent} raw What lies there.
     * @returns {import('./model.js').Answer}
     */
    answer(address, raw) {
        const c = this.#c;
        const {reason, value, leftover, player, isRepeated} = raw;
        const letters = this.#list('Letter', i => c.letter(address, i));
        return settle({
            ok: reason === 'ok',
            reason, value, leftover, player, isRepeated,
            message: present(c.reasonText(reason)),
            text: present(raw.text),
            slot: raw.slot.index < 0 ? null : raw.slot,
            // The letters' stacks lie in an inventory too.
            inspected: raw.inspected && !letters.length ? this.#inventories.inventory(raw.inspected, NO_HANDLE) : null,
            entries: this.#entries(address),
            rolled: this.#list('Amount', i => c.rolled(address, i)),
            letters: letters.map(letter => ({...letter, text: letter.text ?? '', stacks: this.#stacks(letter.stacks)})),
            records: this.#list('Record', i => c.record(address, i)).map((record, i) =>
                ({...record, cause: present(record.cause), moves: this.#moves(address, i)})),
            flows: this.#list('Flow', i => c.flow(address, i)).map(flow =>
                ({...flow, item: present(flow.item), cause: present(flow.cause)})),
            next: this.#nextPage(address),
        });
    }

    /**
     * @template {keyof Structs} Kind
     * @param {Kind} kind
     * @param {(index: number) => number} addressAt
     */
    #list(kind, addressAt) {
        return listOf(i => addressAt(i) || null).map(address => this.#marshal.structAt(kind, address));
    }

    /** @param {number} event */
    #entries(event) {
        return this.#list('Entry', i => this.#c.entry(event, i)).map(entry =>
            ({...entry, verbs: entry.verbs ? verbsOf(entry.verbs) : null}));
    }

    /** @param {number} container */
    #stacks(container) {
        return Array.from({length: this.#c.containerLength(container)}, (_, i) =>
            this.#inventories.stack(this.#c.containerStack(container, i))).flatMap(stack => stack ?? []);
    }

    /**
     * @param {number} answer
     * @param {number} record
     */
    #moves(answer, record) {
        return this.#list('Move', i => this.#c.recordMove(answer, record, i)).map(move => ({
            ...move,
            item: present(move.item),
            units: this.#inventories.stack(move.units),
            was: this.#inventories.stack(move.was),
        }));
    }

    /** @param {number} answer */
    #nextPage(answer) {
        return this.#marshal.withScratch(() => {
            const search = this.#marshal.allocate(STRUCTS.Search[0]);
            if (!this.#c.searchOn(answer, search)) {
                return null;
            }
            const {sinceMs, after} = this.#marshal.structAt('Search', search);
            return {sinceMs, after};
        });
    }
}
