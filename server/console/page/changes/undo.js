// Undoes or restores the chosen records. It needs no guard: the plan follows from the records alone, and
// the server carries out all of it or nothing.
import {itemName} from '../api/catalog.js';
import {membersOf} from '../api/client.js';
import {addressOf, revisit} from '../ui/address.js';
import {h} from '../ui/dom.js';
import {unfolding} from '../ui/parts.js';
import {foreign, plural} from '../ui/text.js';
import {moveLine, ownerOfParty, partyLink, unitsLine} from '../ui/units.js';
import {choice} from './choice.js';

const NUMBERS_SHOWN = 12;

/**
 * What a holder no longer has, and the way to what they did with it.
 * @param {Api.Move} move
 * @param {number} sinceMs
 */
function missingLine(move, sinceMs) {
    const holder = move.from && ownerOfParty(move.from);
    const later = holder && addressOf('history',
        {...membersOf(holder), item: move.item, since: new Date(sinceMs).toISOString()});
    return h('div', {class: 'missing'},
        h('div', {class: 'line'}, move.from && partyLink(move.from), ' no longer has ', unitsLine(move)),
        later && h('a', {href: later, onclick: () => location.hash === later && revisit()},
            'See their later transfers of ', foreign(itemName(move.item))));
}

/**
 * @param {Api.Problem} problem
 * @param {Api.LedgerRecord[]} records
 */
function advise(problem, records) {
    if (problem.reason === 'not_enough') {
        const sinceMs = Math.min(...records.map(record => record.unix_ms));
        return [unfolding(problem.moves ?? [], 5, move => missingLine(move, sinceMs)),
            h('p', {}, 'Choose those too, and undo them all together. What you have chosen stays chosen.')];
    }
    return problem.reason === 'cannot_undo' && !problem.detail &&
        h('p', {}, 'To make them again, tick “Restore what was destroyed”.');
}

/** @returns {import('./dialog.js').Change} */
export function undo() {
    const records = [...choice.values()].sort((a, b) => Number(a.number) - Number(b.number));
    const numbers = records.slice(0, NUMBERS_SHOWN).map(record => record.number).join(', ');
    const restoring = h('input', {type: 'checkbox', name: 'restoring'});
    return {
        title: `Undo ${plural(records.length, 'record')}`,
        verb: 'Apply',
        isDestructive: true,
        fields: [
            h('p', {class: 'muted'}, `Chosen: ${numbers}${records.length > NUMBERS_SHOWN ? ', …' : ''}`),
            h('label', {class: 'check'}, restoring, 'Restore what was destroyed'),
        ],
        advise: problem => advise(problem, records),
        async plan() {
            const verb = restoring.checked ? 'Restored' : 'Undid';
            return {
                name: restoring.checked ? 'restore' : 'undo',
                members: {records: records.map(({number, unix_ms}) => ({number, unix_ms}))},
                describe: ({moves = []}) => (moves.length ? unfolding(moves, 10, moveLine)
                    : h('p', {}, 'Nothing would move: these records cancel each other out.')),
                done({value}) {
                    choice.clear();
                    revisit();
                    return value ? `${verb} ${plural(records.length, 'record')}, as record ${value}.`
                        : 'Nothing moved.';
                },
            };
        },
    };
}
