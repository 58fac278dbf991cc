// What a recipe takes and gives, as a line of chips.
import {icon} from './icons.js';
import {digits, exactDuration, foreign} from './text.js';
import {amountChips, chip} from './units.js';

/**
 * @param {{[kind: string]: number} | undefined} counts
 * @param {string} prefix
 */
function kindChips(counts, prefix = '') {
    return Object.entries(counts || {})
        .map(([kind, count]) => chip(`${prefix}${digits(count)} of any `, foreign(kind)));
}

/** @param {Api.CatalogEntry} recipe */
export function recipeChips(recipe) {
    return [
        amountChips(recipe.inputs), kindChips(recipe.any), icon('arrow'), amountChips(recipe.outputs),
        recipe.loot && chip('loot from ', foreign(recipe.loot)),
        amountChips(recipe.tools, 'with '), kindChips(recipe.any_tools, 'with '),
        recipe.seconds > 0 && chip(`takes ${exactDuration(recipe.seconds)}`),
    ];
}
