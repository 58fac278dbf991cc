// The ledger: filters, a live tail, and the choice of records to undo.
import {isPassing} from '../api/client.js';
import {serverNow} from '../api/status.js';
import {follow} from '../api/stream.js';
import {choice, CHOSEN_MAX} from '../changes/choice.js';
import {openChange} from '../changes/dialog.js';
import {undo} from '../changes/undo.js';
import {addressOf, go} from '../ui/address.js';
import {fill, h} from '../ui/dom.js';
import {itemPicker} from '../ui/item_picker.js';
import {badge, button, field, heading, notice, textInput, toast} from '../ui/parts.js';
import {digits, plural} from '../ui/text.js';
import {ownerOfParty} from '../ui/units.js';
import {RecordList} from './record_list.js';

const ROWS = 50;
const RECENT = [{label: '15 min', ms: 15 * 60000}, {label: 'hour', ms: 3600000}, {label: 'day', ms: 86400000}];

/**
 * A time that cannot be read is NaN.
 * @param {URLSearchParams} params
 * @returns {Api.HistoryFilter}
 */
function filterOf(params) {
    const text = (/** @type {string} */ name) => params.get(name) || undefined;
    const [since_ms, until_ms] = ['since', 'until'].map(text).map(time => (time ? Date.parse(time) : undefined));
    return {player: text('player'), chest: text('chest'), item: text('item'), by: text('by'),
        serial: text('serial'), since_ms, until_ms};
}

/**
 * The stream filters only by owner. This is the search's rule: one move must have all that is asked for.
 * @param {Api.LedgerRecord} record
 * @param {Api.HistoryFilter} filter
 */
function matches(record, {player, chest, item, by, serial, since_ms = 0, until_ms = Infinity}) {
    /** @param {Api.Party | null} party */
    const isOwner = party => {
        const owner = party && ownerOfParty(party);
        return !!owner && owner.name === (owner.kind === 'player' ? player : chest);
    };
    /** @param {Api.Move} move */
    const isWanted = move => (!item || move.item === item) &&
        (!serial || [move.serial, move.was?.serial].map(String).includes(serial)) &&
        (!(player ?? chest) || isOwner(move.from) || isOwner(move.to));
    return record.unix_ms >= since_ms && record.unix_ms < until_ms && (!by || record.by === by) &&
        (!(item ?? serial) || record.moves.some(isWanted));
}

/**
 * @param {string} id
 * @param {number | undefined} unixMs
 */
function timeInput(id, unixMs) {
    const value = unixMs ? new Date(unixMs).toISOString().slice(0, 19) : '';
    return h('input', {id, type: 'datetime-local', step: 1, min: '1970-01-02T00:00', max: '9999-01-01T00:00',
        value});
}

/** @param {Api.HistoryFilter} filter */
function filterForm(filter) {
    const kind = h('select', {id: 'kind', 'aria-label': 'Kind of owner'}, h('option', {value: 'player'}, 'Player'),
        h('option', {value: 'chest', selected: !!filter.chest}, 'Chest'));
    const owner = textInput({id: 'search', value: filter.player ?? filter.chest, placeholder: 'Exact name'});
    const item = itemPicker({id: 'item', value: filter.item});
    const serial = textInput({id: 'serial', value: filter.serial, inputmode: 'numeric',
        pattern: '[#$]?[1-9]\\d*'});
    const by = textInput({id: 'by', value: filter.by});
    const since = timeInput('since', filter.since_ms);
    const until = timeInput('until', filter.until_ms);
    /** @param {import('../ui/address.js').Params} times */
    const apply = times => go(addressOf('history', {[kind.value]: owner.value, item: item.input.value,
        serial: serial.value.replace(/^[#$]/, ''), by: by.value, ...times}));
    /** @param {Event} event */
    function submit(event) {
        event.preventDefault();
        apply({since: since.value && `${since.value}Z`, until: until.value && `${until.value}Z`});
    }
    return h('form', {class: 'card filters', role: 'search', onsubmit: submit},
        field('Owner', h('div', {class: 'joined'}, kind, owner)), field('Item', item.element),
        field('Serial', serial), field('Asked by', by), field('From (UTC)', since), field('Until (UTC)', until),
        h('div', {class: 'row'},
            h('span', {class: 'muted'}, 'Last'), RECENT.map(({label, ms}, i) => button(label,
                () => apply({since: new Date(serverNow() - ms).toISOString()}), {tone: 'quiet', id: `last-${i}`})),
            h('a', {class: 'button quiet push', href: '#/history'}, 'Clear'),
            h('button', {class: 'button primary', id: 'apply'}, 'Search')));
}

/**
 * @param {RecordList} list
 * @param {Api.HistoryFilter} filter
 * @param {AbortSignal} signal
 */
function tail(list, filter, signal) {
    const state = h('span');
    follow('ledger', {player: filter.player, chest: filter.chest}, signal, {
        opened() {
            fill(state, badge('live', 'good'));
            list.catchUp();
        },
        event: record => matches(record, filter) && list.receive(record),
        broken: error => fill(state, badge(isPassing(error) ? 'reconnecting' : 'not live', 'warning')),
    });
    return state;
}

/** @param {Visit} visit */
export function historyView({params, signal}) {
    const filter = filterOf(params);
    const title = filter.serial ? `History of #${filter.serial}` : 'History';
    const subject = filter.serial ? 'All that has happened to this item' : 'Every change to what somebody has';
    const subtitle = `${subject}, newest first. Choose records to undo them.`;
    if ([filter.since_ms, filter.until_ms].some(Number.isNaN)) {
        return [heading(title, subtitle), filterForm(filter),
            notice('bad', 'A time in the address cannot be read. Write it like 2026-12-26T09:00:00Z.')];
    }
    const count = h('span', {role: 'status'});
    const list = new RecordList(filter, {rows: ROWS, chooser, isChoosing: () => choice.size > 0}, signal);
    const bar = h('div', {class: 'choice'}, count,
        button('Choose all shown', () => choose(list.records, true), {tone: 'quiet'}),
        button('Choose none', () => choose([...choice.values()], false), {tone: 'quiet'}),
        button('See the undo’s plan', () => openChange(undo(), signal), {tone: 'primary', icon: 'undo'}));

    /** @param {Api.LedgerRecord} record */
    function chooser(record) {
        return h('label', {}, h('input', {
            type: 'checkbox', 'aria-label': `Choose record ${record.number}`, value: record.number,
            checked: choice.has(record.number), disabled: !!record.undone_by || record.moves.length === 0,
            onchange: event => choose([record], event.target.checked),
            onkeydown: event => event.key === 'Enter' && choice.size > 0 && openPlan(event),
        }));
    }

    /** @param {Event} event */
    function openPlan(event) {
        event.preventDefault();
        openChange(undo(), signal);
    }

    /**
     * @param {Api.LedgerRecord[]} records
     * @param {boolean} isChosen
     */
    function choose(records, isChosen) {
        for (const record of records) {
            if (!isChosen) {
                choice.delete(record.number);
            } else if (choice.size >= CHOSEN_MAX) {
                toast(`An undo takes at most ${digits(CHOSEN_MAX)} records.`);
            } else if (!record.undone_by && record.moves.length > 0) {
                choice.set(record.number, record);
            }
        }
        showChoice();
    }

    function showChoice() {
        const chosen = new Set([...choice.keys()].map(String));
        const boxes = [...list.element.querySelectorAll('input')];
        boxes.forEach(box => Object.assign(box, {checked: chosen.has(box.value)}));
        const elsewhere = choice.size - boxes.filter(box => box.checked).length;
        fill(count, h('b', {}, `${plural(choice.size, 'record')} chosen`),
            elsewhere > 0 && h('span', {class: 'muted'}, `, ${digits(elsewhere)} not shown here`));
        bar.hidden = choice.size === 0;
    }

    list.element.addEventListener('loaded', showChoice);
    showChoice();
    const isOver = (filter.until_ms ?? Infinity) <= serverNow();
    return [
        heading(title, subtitle, !isOver && tail(list, filter, signal)),
        filterForm(filter),
        h('section', {class: 'card', 'aria-label': 'Records'}, list.element),
        bar,
    ];
}
