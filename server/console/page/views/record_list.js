// A table of records, newest first, which grows at both ends. New records are held back while the user is
// pointing at it, reading further down or choosing, so that no row moves from under their hand.
import {loadCatalog} from '../api/catalog.js';
import {isPassing, RETRY_MS} from '../api/client.js';
import {byNewest, NewestFirst} from '../api/newest_first.js';
import {coalesced} from '../api/waiting.js';
import {fill, h} from '../ui/dom.js';
import {button} from '../ui/parts.js';
import {empty, failure, load} from '../ui/states.js';
import {moment, plural} from '../ui/text.js';
import {recordHeader, recordRow} from './record_row.js';

const SHOW_REST_MS = 250;

/**
 * @typedef {object} Options
 * @property {number} rows how many are read at once
 * @property {(record: Api.LedgerRecord) => Content} [chooser] makes it the full list, which reaches back
 * @property {() => boolean} [isChoosing]
 */

export class RecordList {
    element = h('div', {class: 'records', tabindex: -1});
    /** @type {{record: Api.LedgerRecord, row: HTMLElement}[]} Newest first. */
    #shown = [];
    /** @type {Api.LedgerRecord[]} Newest first. */
    #held = [];
    /** Whether records between those shown and those held are unknown. */
    #hasGap = false;
    /** Until it has caught up, a stream's records must wait, or they would hide that some are missing. */
    #isBehind = false;
    #isLoaded = false;
    #isReading = false;
    #body = h('tbody');
    #news = h('div', {class: 'news'});
    #footer = h('div', {class: 'older', tabindex: -1});

    /**
     * @param {Api.HistoryFilter} filter
     * @param {Options} options
     * @param {AbortSignal} signal
     */
    constructor(filter, options, signal) {
        this.filter = filter;
        this.options = options;
        this.signal = signal;
        this.rowsMax = options.rows;
        this.reader = new NewestFirst(filter);
        this.table = h('table', {hidden: true}, recordHeader(!!options.chooser), this.#body);
        this.readNewerSoon = coalesced(() => this.#readNewer(), RETRY_MS / 2, signal);
        this.showSoon = coalesced(async () => this.#offerHeld(), SHOW_REST_MS, signal);
        fill(this.element, this.#news, this.table, this.#footer);
        this.#readOlder();
    }

    get records() {
        return this.#shown.map(({record}) => record);
    }

    /** Asks for what has been recorded since the newest that is shown. */
    catchUp() {
        this.#isBehind = true;
        this.readNewerSoon();
    }

    /** @param {Api.LedgerRecord} record one that matches the filter, and may be known already */
    receive(record) {
        if (this.#isShown(record) || this.#held.some(held => held.number === record.number)) {
            return;
        }
        this.#held = [record, ...this.#held].sort(byNewest);
        if (this.#held.length > this.rowsMax) {
            this.#held.pop();
            this.#hasGap = true;
        }
        this.showSoon();
    }

    /** @param {Api.LedgerRecord} record */
    #isShown({number}) {
        return this.#shown.some(({record}) => record.number === number);
    }

    /**
     * @param {Api.LedgerRecord[]} records
     * @returns {HTMLElement[]} the rows of those that were new
     */
    #insert(records) {
        const added = records.filter(record => !this.#isShown(record))
            .map(record => ({record, row: recordRow(record, this.options.chooser?.(record))}));
        this.#shown = [...this.#shown, ...added].sort((a, b) => byNewest(a.record, b.record));
        this.#shown.forEach(({row}, i) => {
            if (!row.parentNode) {
                this.#body.insertBefore(row, this.#body.children[i] ?? null);
            }
        });
        this.table.hidden = this.#shown.length === 0;
        return added.map(({row}) => row);
    }

    #ending() {
        if (this.#shown.length === 0 && this.reader.isDone) {
            const isFiltered = Object.values(this.filter).some(Boolean);
            return empty('No records', isFiltered && this.options.chooser ? 'None that is kept matches.'
                : 'The ledger records every change to what somebody has.');
        }
        if (!this.options.chooser) {
            return null;
        }
        if (this.reader.isDone) {
            return h('p', {class: 'muted'}, `That is all: ${plural(this.#shown.length, 'record')}.`);
        }
        return [button('Show older', () => this.#readOlder()), this.#shown.length < this.rowsMax &&
            Number.isFinite(this.reader.untilMs) && h('p', {}, 'Searched back to ', moment(this.reader.untilMs))];
    }

    async #readOlder() {
        if (this.#isReading) {
            return;
        }
        this.#isReading = true;
        if (this.#footer.contains(document.activeElement)) {
            this.#footer.focus({preventScroll: true});
        }
        await load(this.#footer, this.signal, async () => {
            await loadCatalog(this.signal);
            this.rowsMax = this.#shown.length + this.options.rows;
            // After rows were dropped, the reader starts with any that share the last one's millisecond.
            for (let isNew = false; !isNew;) {
                const records = await this.reader.take(this.options.rows, this.signal);
                isNew = this.#insert(records).length > 0 || records.length === 0;
            }
            this.#isLoaded = true;
            return this.#ending();
        });
        this.#isReading = false;
    }

    async #readNewer() {
        if (!this.#isLoaded) {
            this.readNewerSoon();
            return;
        }
        const newestMs = this.#shown[0]?.record.unix_ms ?? 0;
        const reader = new NewestFirst({...this.filter, since_ms: Math.max(this.filter.since_ms ?? 0, newestMs)});
        try {
            const records = await reader.take(this.options.rows, this.signal);
            const oldest = records.at(-1);
            if (oldest && !reader.isDone && !records.some(record => this.#isShown(record))) {
                this.#hasGap = true;
                this.#held = this.#held.filter(held => byNewest(held, oldest) < 0);
            }
            records.forEach(record => this.receive(record));
            this.#isBehind = false;
            this.#offerHeld();
        } catch (error) {
            if (isPassing(error)) {
                this.readNewerSoon();
            } else {
                fill(this.#footer, failure(error, this.readNewerSoon));
            }
        }
    }

    #offerHeld() {
        if (this.#held.length === 0 || this.#isBehind) {
            return;
        }
        const isInUse = this.table.matches(':hover, :focus-within') || this.options.isChoosing?.() ||
            (this.options.chooser && this.table.getBoundingClientRect().top < 0);
        if (!this.#isReading && !isInUse) {
            this.#showHeld();
            return;
        }
        if (this.#isLoaded) {
            const offer = this.#news.querySelector('.accent') ??
                this.#news.appendChild(button('', () => this.#acceptOffer(), {tone: 'accent'}));
            offer.textContent = `Show ${this.#hasGap ? 'the newest' : plural(this.#held.length, 'new record')}`;
        }
        this.showSoon();
    }

    #acceptOffer() {
        if (!this.#isReading && !this.#isBehind) {
            this.element.focus({preventScroll: true});
            this.#showHeld();
            this.#body.firstElementChild?.scrollIntoView({block: 'nearest'});
        }
    }

    #showHeld() {
        const stale = this.#hasGap ? this.#shown.splice(0) : [];
        stale.forEach(({row}) => row.remove());
        this.#insert(this.#held).forEach(row => row.classList.add('fresh'));
        const dropped = this.#shown.splice(this.rowsMax);
        dropped.forEach(({row}) => row.remove());
        const oldest = this.#shown.at(-1)?.record;
        if (oldest && (this.#hasGap || dropped.length)) {
            this.reader = new NewestFirst({...this.filter, until_ms: oldest.unix_ms + 1});
        }
        this.#held = [];
        this.#hasGap = false;
        fill(this.#news);
        fill(this.#footer, this.#ending());
    }
}
