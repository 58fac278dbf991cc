// What one roll of a loot table gives, worked out from the catalog as `cofferd check` does. That is left to
// the page, so that looking at a huge table never holds up the game.
import {entryOf} from './catalog.js';

/** @typedef {{chance: number, mean: number}} Odds The chance is of getting any, and the mean of the count. */

/** @type {WeakMap<Api.LootTable, Map<string, Odds>>} */
const known = new WeakMap();

/**
 * The least and the most.
 * @param {Api.Range | undefined} range
 */
export function boundsOf(range) {
    const given = typeof range === 'number' ? range : 1;
    return Array.isArray(range) ? range : [given, given];
}

/**
 * For each entry, the chance that a pick chooses it, or null if it always drops.
 * @param {Api.LootTable} table
 */
export function sharesOf({entries}) {
    const weights = entries.map(entry => (entry.always ? 0 : entry.weight || 1));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return weights.map(weight => (weight ? weight / total : null));
}

/**
 * Of something that is tried a number of times that is drawn from the range.
 * @param {Odds} once
 * @param {Api.Range | undefined} range
 * @returns {Odds}
 */
function repeated(once, range) {
    const [least, most] = boundsOf(range);
    const meanTimes = (least + most) / 2;
    const mean = once.mean * meanTimes;
    // The series below would round so small a chance away, and two successes hardly ever happen.
    if (once.chance * most < 1e-7) {
        return {chance: once.chance * meanTimes, mean};
    }
    const chance = Math.min(once.chance, 1);
    const choices = most - least + 1;
    const meanOfNone = (1 - chance) ** least * -Math.expm1(choices * Math.log1p(-chance)) / (choices * chance);
    return {chance: 1 - meanOfNone, mean};
}

/**
 * @param {Api.LootEntry} entry
 * @returns {[string, Odds][]}
 */
function oddsOfEntry({item, table, count}) {
    if (item) {
        return [[item, repeated({chance: 1, mean: 1}, count)]];
    }
    const inner = table && entryOf('loot_tables', table);
    return inner ? [...oddsOfTable(inner)].map(([key, odds]) => [key, repeated(odds, count)]) : [];
}

/**
 * By each item that the table names, at any depth.
 * @param {Api.LootTable} table
 * @returns {Map<string, Odds>}
 */
export function oddsOfTable(table) {
    const all = known.get(table) ?? new Map();
    if (known.has(table)) {
        return all;
    }
    const soFar = (/** @type {string} */ item) => all.get(item) ?? {chance: 0, mean: 0};
    // The entries of one pick exclude each other.
    for (const [i, share] of sharesOf(table).entries()) {
        for (const [item, added] of share ? oddsOfEntry(table.entries[i]) : []) {
            const {chance, mean} = soFar(item);
            all.set(item, {chance: chance + added.chance * Number(share), mean: mean + added.mean * Number(share)});
        }
    }
    all.forEach((odds, item) => all.set(item, repeated(odds, table.rolls)));
    for (const [item, added] of table.entries.filter(entry => entry.always).flatMap(oddsOfEntry)) {
        const {chance, mean} = soFar(item);
        all.set(item, {chance: chance + added.chance * (1 - chance), mean: mean + added.mean});
    }
    known.set(table, all);
    return all;
}
