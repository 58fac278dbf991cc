// Rolling a loot table for a player, a chest or a letter. A dry run rolls nothing, so what dropped is shown after.
import {entriesOf} from '../api/catalog.js';
import {membersOf} from '../api/client.js';
import {h} from '../ui/dom.js';
import {field, notice, textInput, unfolding} from '../ui/parts.js';
import {foreign, plural, revealed} from '../ui/text.js';
import {partyLink, unitsLine} from '../ui/units.js';
import {countInput, letterInput} from './fields.js';
import {warnOfBirth} from './giving.js';

/** @typedef {import('./dialog.js').Change} Change */
/** @typedef {{table: string, owner: Api.Owner, isLetter: boolean}} Roll */

/**
 * @param {Api.Answer} answer
 * @param {Api.Party} party
 */
function drops(answer, party) {
    const dropped = Object.entries(answer.rolled ?? {}).map(([item, count]) => ({item, count}));
    const isLetter = party.mailbox !== undefined;
    if (dropped.length === 0) {
        return h('p', {}, 'Nothing dropped', isLetter && ', so no letter was sent', '.');
    }
    return [
        h('p', {}, 'This dropped for ', partyLink(party), ':'),
        unfolding(dropped, 12, unitsLine),
        !isLetter && !!answer.value && notice('warning', `${plural(answer.value, 'stack')} did not fit. `,
            'They wait past the end, and further rolls are refused until they have been taken.'),
    ];
}

/**
 * @param {Content} title
 * @param {Content} fields
 * @param {() => Roll} read
 * @param {HTMLSelectElement | null} place whose value `letter` calls for a text
 * @returns {Change}
 */
function roll(title, fields, read, place) {
    const times = countInput();
    const text = letterInput();
    const textField = field('Text', text, 'The player reads this.');
    const showText = () => textField.toggleAttribute('hidden', place?.value !== 'letter');
    place?.addEventListener('input', showText);
    showText();
    return {
        title,
        verb: 'Roll',
        fields: [fields, field('Times', times), textField],
        async plan() {
            const {table, owner, isLetter} = read();
            const members = {table, ...membersOf(owner), times: times.valueAsNumber};
            const party = isLetter ? {mailbox: owner.name} : membersOf(owner);
            return {
                name: isLetter ? 'roll_letter' : 'roll',
                members: isLetter ? {...members, text: text.value} : members,
                describe: answer => [
                    h('p', {}, `${plural(members.times, 'roll')} of `, h('b', {}, foreign(table)), ' for ',
                        partyLink(party), '. What drops is known only afterwards.'),
                    warnOfBirth(answer),
                ],
                done: () => ['Rolled ', foreign(table), ' for ', foreign(owner.name), '.'],
                result: answer => drops(answer, party),
            };
        },
    };
}

/** @param {{[value: string]: string}} labels */
function placeSelect(labels) {
    return h('select', {name: 'place'}, Object.entries(labels).map(([value, label]) => h('option', {value}, label)));
}

/**
 * Asks which table.
 * @param {Api.Owner} owner
 */
export function rollFor(owner) {
    const table = h('select', {name: 'table'});
    entriesOf('loot_tables').forEach(({key}) => table.add(new Option(revealed(key), key)));
    const place = owner.kind === 'player' ? placeSelect({player: 'The inventory', letter: 'A letter'}) : null;
    return roll(['Roll loot for ', foreign(owner.name)], [field('Loot table', table), place && field('Into', place)],
        () => ({table: table.value, owner, isLetter: place?.value === 'letter'}), place);
}

/**
 * Asks for whom.
 * @param {string} table
 */
export function rollTable(table) {
    const place = placeSelect({player: 'A player', chest: 'A chest', letter: 'A letter to a player'});
    const name = textInput({name: 'name', required: true, autofocus: true});
    return roll(['Roll ', foreign(table)], [field('For', place), field('Name', name)], () => ({
        table,
        owner: {kind: place.value === 'chest' ? 'chest' : 'player', name: name.value},
        isLetter: place.value === 'letter',
    }), place);
}
