// Items, their traits and their moves, as lines of text with links.
import {itemName} from '../api/catalog.js';
import {addressOf, addressOfOwner} from './address.js';
import {itemArt} from './art.js';
import {h} from './dom.js';
import {icon} from './icons.js';
import {unfolding} from './parts.js';
import {digits, foreign, indented, revealed} from './text.js';

const DATA_SHOWN = 48;

/** @param {string} key */
export function itemLabel(key) {
    return h('span', {class: 'item', title: revealed(key)}, itemArt(key), foreign(itemName(key)));
}

/** @param {Api.Integer} serial */
export function serialLink(serial) {
    const href = addressOf('history', {serial});
    return h('a', {class: 'serial', href, title: 'This item’s whole history'}, `#${serial}`);
}

/** @param {string} json */
export function dataBlock(json) {
    return h('pre', {class: 'data', tabindex: 0}, revealed(indented(json)));
}

/** @param {Content[]} content */
export function chip(...content) {
    return h('span', {class: 'chip'}, content);
}

/**
 * @param {{[item: string]: number} | undefined} counts
 * @param {string} prefix
 */
export function amountChips(counts, prefix = '') {
    return Object.entries(counts || {})
        .map(([item, count]) => chip(`${prefix}${digits(count)} `, foreign(itemName(item))));
}

/** @param {string} key a loot table's */
export function tableLink(key) {
    const href = addressOf('catalog', {list: 'loot_tables', open: key});
    return h('a', {class: 'party', href, title: 'loot table'}, icon('dice'), foreign(key));
}

/**
 * @param {string} label
 * @param {string} json
 */
function dataChip(label, json) {
    return json.length > DATA_SHOWN ? h('details', {class: 'chip'}, h('summary', {}, label), dataBlock(json))
        : chip(`${label} `, h('code', {}, foreign(json)));
}

/**
 * Tags, binding and data.
 * @param {Api.Traits} traits
 */
function traitChips(traits) {
    return [
        Object.entries(traits.tags ?? {}).map(([name, value]) => chip(foreign(name), ` ${digits(value)}`)),
        traits.bound_to && chip('bound to ', foreign(traits.bound_to)),
        traits.data_text && dataChip('data', traits.data_text),
    ];
}

/**
 * Only what differs.
 * @param {Api.Traits} was
 * @param {Api.Traits} now
 */
function changeChips(was, now) {
    const [before, after] = [was, now].map(traits => new Map(Object.entries(traits.tags ?? {})));
    const tags = [...new Set([...before.keys(), ...after.keys()])].filter(tag => before.get(tag) !== after.get(tag));
    return [
        was.serial !== undefined && was.serial !== now.serial && chip('was ', serialLink(was.serial)),
        tags.map(tag => chip(foreign(tag), ` ${digits(before.get(tag) ?? 0)} → ${digits(after.get(tag) ?? 0)}`)),
        was.bound_to !== now.bound_to && [
            was.bound_to && chip('freed from ', foreign(was.bound_to)),
            now.bound_to && chip('now bound to ', foreign(now.bound_to)),
        ],
        was.data_text !== now.data_text && [
            was.data_text ? dataChip('data was', was.data_text) : chip('had no data'),
            now.data_text ? dataChip('data is now', now.data_text) : chip('now has no data'),
        ],
    ];
}

/** @param {Api.Units} units */
function unitsLabel(units) {
    return h('span', {class: 'item', title: revealed(units.item)},
        itemArt(units.item), h('b', {}, digits(units.count)), ' ', foreign(itemName(units.item)),
        units.serial !== undefined && [' ', serialLink(units.serial)]);
}

/**
 * @param {Api.Units & {contents?: Api.Stack[]}} units
 * @returns {Content}
 */
export function unitsLine(units) {
    const contents = units.contents ?? [];
    return [
        h('div', {class: 'line'}, unitsLabel(units), traitChips(units)),
        contents.length > 0 && h('div', {class: 'inside'}, unfolding(contents, 6, unitsLine)),
    ];
}

/**
 * A mailbox counts as its player. Returns null for an erased player.
 * @param {Api.Party} party
 * @returns {Api.Owner | null}
 */
export function ownerOfParty(party) {
    const player = party.player ?? party.mailbox;
    if (player !== undefined) {
        return {kind: 'player', name: player};
    }
    return party.chest === undefined ? null : {kind: 'chest', name: party.chest};
}

/** @param {Api.Party} party */
export function partyLink(party) {
    const owner = ownerOfParty(party);
    if (!owner) {
        return h('span', {class: 'muted'}, `(erased ${party.erased})`);
    }
    const isMailbox = party.mailbox !== undefined;
    const kind = isMailbox ? 'mailbox' : owner.kind;
    return h('a', {class: 'party', href: addressOfOwner(owner), title: kind},
        icon(isMailbox ? 'mail' : `${owner.kind}s`),
        kind !== 'player' && h('span', {class: 'unseen'}, `${kind} `), foreign(owner.name));
}

/** @param {Api.Move} move */
function route({from, to}) {
    if (!from) {
        return [h('span', {class: 'made'}, 'made for'), ' ', to && partyLink(to)];
    }
    if (!to) {
        return [h('span', {class: 'destroyed'}, 'destroyed from'), ' ', partyLink(from)];
    }
    if (JSON.stringify(from) === JSON.stringify(to)) {
        return [h('span', {class: 'muted'}, 'changed at'), ' ', partyLink(from)];
    }
    return [partyLink(from), icon('arrow'), h('span', {class: 'unseen'}, ' to '), partyLink(to)];
}

/** @param {Api.Move} move */
export function moveLine(move) {
    return h('div', {class: 'line'}, unitsLabel(move), ' ', h('span', {class: 'route'}, route(move)), ' ',
        move.was ? changeChips(move.was, move) : traitChips(move));
}
