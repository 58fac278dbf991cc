// Changes that make units: a grant, a letter, and a letter to everybody.
import {itemName} from '../api/catalog.js';
import {membersOf} from '../api/client.js';
import {h} from '../ui/dom.js';
import {field, notice} from '../ui/parts.js';
import {digits, foreign} from '../ui/text.js';
import {moveLine, unitsLine} from '../ui/units.js';
import {letterInput, newUnitsFields} from './fields.js';

/** @typedef {import('./dialog.js').Change} Change */

/** @param {Api.Units} units */
export function amountText(units) {
    return [`${digits(units.count)} `, foreign(itemName(units.item))];
}

/** @param {Api.Answer} answer */
export function warnOfBirth(answer) {
    return answer.born !== undefined && notice('warning', 'There is no such player yet. This makes one.');
}

/**
 * @param {Api.Owner} owner
 * @returns {Change}
 */
export function grant(owner) {
    const fields = newUnitsFields();
    const excess = h('select', {name: 'excess'},
        h('option', {value: 'refuse'}, 'Give nothing'), h('option', {value: 'mail'}, 'Mail the rest'));
    return {
        title: ['Grant to ', foreign(owner.name)],
        verb: 'Grant',
        fields: [fields.element, owner.kind === 'player' && field('If it does not all fit', excess)],
        async plan() {
            const units = fields.read();
            return {
                name: 'add',
                members: {...membersOf(owner), ...units, excess: excess.value},
                describe: answer => [
                    moveLine({...units, from: null, to: membersOf(owner)}),
                    !!answer.leftover && h('p', {}, `${digits(answer.leftover)} will not fit, and go by mail.`),
                    warnOfBirth(answer),
                ],
                done: () => ['Granted ', amountText(units), ' to ', foreign(owner.name), '.'],
            };
        },
    };
}

/**
 * @param {Api.Owner} owner a player
 * @returns {Change}
 */
export function mail(owner) {
    const fields = newUnitsFields();
    const text = letterInput();
    return {
        title: ['Mail to ', foreign(owner.name)],
        verb: 'Send',
        fields: [fields.element, field('Text', text, 'The player reads this.')],
        async plan() {
            const units = fields.read();
            return {
                name: 'mail_new',
                members: {player: owner.name, ...units, text: text.value},
                describe: answer => [moveLine({...units, from: null, to: {mailbox: owner.name}}),
                    warnOfBirth(answer)],
                done: () => ['Mailed ', amountText(units), ' to ', foreign(owner.name), '.'],
            };
        },
    };
}

/**
 * @param {(number: Api.Integer) => void} started
 * @returns {Change}
 */
export function mailAll(started) {
    const fields = newUnitsFields();
    const text = letterInput();
    return {
        title: 'Mail to every player',
        verb: 'Send to all',
        fields: [fields.element, field('Text', text, 'The players read this.')],
        consent: 'I understand that a mailing cannot be stopped.',
        async plan() {
            const units = fields.read();
            return {
                name: 'mail_all',
                members: {...units, text: text.value},
                describe: () => [h('p', {}, 'Every player, online or not, gets a letter with:'),
                    unitsLine(units)],
                done(answer) {
                    started(answer.value);
                    return ['Mailing ', amountText(units), ' to every player.'];
                },
            };
        },
    };
}
