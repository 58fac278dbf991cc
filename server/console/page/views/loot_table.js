// A loot table in the catalog: its entries as they are written, and what they come to for each item.
import {boundsOf, oddsOfTable, sharesOf} from '../api/odds.js';
import {openChange} from '../changes/dialog.js';
import {rollTable} from '../changes/rolling.js';
import {h, styled} from '../ui/dom.js';
import {badge, button, unfolding} from '../ui/parts.js';
import {digits, foreign, precise} from '../ui/text.js';
import {chip, itemLabel, tableLink} from '../ui/units.js';

const LINES_SHOWN = 12;

/** @param {Api.Range | undefined} range */
function rangeText(range) {
    const [least, most] = boundsOf(range);
    return least === most ? digits(least) : `${digits(least)} to ${digits(most)}`;
}

/** @param {Api.CatalogEntry} table */
export function lootSummary({rolls, entries}) {
    return [chip(`${digits(entries.length)} ${entries.length === 1 ? 'entry' : 'entries'}`),
        chip(`picks ${rangeText(rolls)}`)];
}

/** @param {number} share */
function chanceBar(share) {
    return h('span', {class: 'chance'}, `${precise(100 * share)}% `, styled(h('span', {class: 'share'}), {share}));
}

/** @param {{entry: Api.LootEntry, share: number | null}} line */
function entryLine({entry, share}) {
    const {item, table, count, tags} = entry;
    return h('div', {class: 'spread'},
        h('span', {class: 'line'},
            item && itemLabel(item), table && tableLink(table),
            item || table ? chip(`× ${rangeText(count)}`) : h('span', {class: 'muted'}, 'Nothing'),
            Object.entries(tags || {}).map(([name, range]) => chip(foreign(name), ` ${rangeText(range)}`))), ' ',
        share === null ? badge('always', 'good') : chanceBar(share));
}

/** @param {[string, import('../api/odds.js').Odds]} line */
function oddsLine([item, {chance, mean}]) {
    return h('div', {class: 'spread'},
        h('span', {class: 'line'}, itemLabel(item), chip(`mean ${precise(mean)}`)), ' ', chanceBar(chance));
}

/**
 * @param {Api.CatalogEntry} entry
 * @param {AbortSignal} signal
 */
export function lootDetails(entry, signal) {
    const table = /** @type {Api.LootTable} */ (entry);
    const lines = sharesOf(table).map((share, i) => ({entry: table.entries[i], share}));
    const odds = [...oddsOfTable(table)].sort(([, a], [, b]) => b.chance - a.chance);
    return [
        h('div', {class: 'halves'},
            h('div', {class: 'flow tight picks'}, h('h3', {}, 'Entries, and the chance in each pick'),
                unfolding(lines, LINES_SHOWN, entryLine)),
            h('div', {class: 'flow tight odds'}, h('h3', {}, 'Items, and the chance of any in one roll'),
                unfolding(odds, LINES_SHOWN, oddsLine))),
        h('div', {class: 'row'},
            button('Roll', () => openChange(rollTable(table.key), signal), {icon: 'dice', tone: 'primary'})),
    ];
}
