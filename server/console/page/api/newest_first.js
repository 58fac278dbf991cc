// Reads the ledger backwards. The API only reads forwards, so this asks for windows of time, each ending
// where the last began. A window that holds too much is given up for a narrower one, and windows widen
// while they hold little. So the newest records cost about the same in a ledger of any size.
import {query} from './client.js';
import {serverNow} from './status.js';

const MINUTE_MS = 60000;
const WINDOW_MOVES_MAX = 2000;
const WIDE_WINDOW_PAGES_MAX = 3;
const WINDOWS_AT_ONCE = 64;

/**
 * @param {Api.LedgerRecord} a
 * @param {Api.LedgerRecord} b
 */
export function byNewest(a, b) {
    return b.unix_ms - a.unix_ms || Number(BigInt(b.number) - BigInt(a.number));
}

export class NewestFirst {
    /** @type {Api.LedgerRecord[]} Read, and not yet taken. */
    #ahead = [];
    #spanMs = Infinity;

    /** @param {Api.HistoryFilter} filter */
    constructor(filter) {
        this.filter = filter;
        /** Nothing matches before this time. */
        this.floorMs = filter.since_ms ?? 0;
        /** All from this time on has been read. */
        this.untilMs = filter.until_ms ?? Infinity;
    }

    get isDone() {
        return this.#ahead.length === 0 && this.untilMs <= this.floorMs;
    }

    /**
     * The next older records. There may be fewer than wanted even if it is not done.
     * @param {number} wanted
     * @param {AbortSignal} signal
     */
    async take(wanted, signal) {
        let crowdedMs = -Infinity;
        for (let i = 0; i < WINDOWS_AT_ONCE; i++) {
            if (this.#ahead.length >= wanted || this.untilMs <= this.floorMs) {
                break;
            }
            const endMs = Number.isFinite(this.untilMs) ? this.untilMs : serverNow() + 1;
            const halfwayMs = Math.min(Math.ceil((crowdedMs + endMs) / 2), endMs - 1);
            const sinceMs = Math.max(this.floorMs, endMs - this.#spanMs, halfwayMs);
            const widthMs = Math.max(endMs - sinceMs, 1);
            const {records, isWhole} = await this.#readWindow(sinceMs, widthMs, signal);
            if (isWhole) {
                this.#ahead = this.#ahead.concat(records.sort(byNewest));
                this.untilMs = sinceMs;
                this.#spanMs = widthMs * (records.length < wanted ? 8 : 1);
                continue;
            }
            if (sinceMs === this.floorMs && records.length) {
                // Records come by minute, but within one by number.
                this.floorMs = Math.max(sinceMs, records[0].unix_ms - records[0].unix_ms % MINUTE_MS);
            }
            crowdedMs = records.at(-1)?.unix_ms ?? sinceMs;
            this.#spanMs = this.#spanMs === Infinity ? MINUTE_MS : Math.ceil(widthMs / 4);
        }
        return this.#ahead.splice(0, wanted);
    }

    /**
     * @param {number} sinceMs
     * @param {number} widthMs
     * @param {AbortSignal} signal
     */
    async #readWindow(sinceMs, widthMs, signal) {
        const untilMs = Number.isFinite(this.untilMs) ? this.untilMs : undefined;
        const members = {...this.filter, since_ms: sinceMs || undefined, until_ms: untilMs, after: ''};
        /** @type {Api.LedgerRecord[]} */
        let records = [];
        let moves = 0;
        for (let pages = 1; ; pages++) {
            const page = await query('history', members, signal);
            records = records.concat(page.records);
            if (page.next === null) {
                return {records, isWhole: true};
            }
            moves += page.records.reduce((sum, record) => sum + Math.max(record.moves.length, 1), 0);
            // The server scans from the start of a minute, so a window within one saves no pages.
            const isSlow = widthMs > MINUTE_MS && pages >= WIDE_WINDOW_PAGES_MAX;
            if (isSlow || (widthMs > 1 && moves > WINDOW_MOVES_MAX)) {
                return {records, isWhole: false};
            }
            members.after = page.next;
        }
    }
}
