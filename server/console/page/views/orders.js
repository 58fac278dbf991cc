// Timed crafts: a player's queue, or what a furnace is working on.
import {entryOf} from '../api/catalog.js';
import {worldNow} from '../api/clock.js';
import {h} from '../ui/dom.js';
import {badge, card, unfolding} from '../ui/parts.js';
import {recipeChips} from '../ui/recipes.js';
import {digits, duration, foreign, revealed} from '../ui/text.js';
import {tickingBar, tickingText} from '../ui/ticking.js';

/** @param {string} key */
function recipeName(key) {
    return entryOf('recipes', key)?.name || key;
}

/**
 * @param {string} key
 * @param {number} times
 */
function recipeLine(key, times = 1) {
    const recipe = entryOf('recipes', key);
    return h('span', {class: 'line'}, h('b', {}, foreign(recipeName(key)), times > 1 && ` × ${digits(times)}`),
        recipe && recipeChips(recipe));
}

/** @param {Api.Order} order */
function stateOf({times, waiting, begins_ms: beginsMs, ends_ms: endsMs}) {
    if (waiting) {
        return badge(times ? 'waits for room' : 'cancelled; its inputs wait for room', 'warning');
    }
    const until = (/** @type {number} */ ms) => duration(Math.ceil((ms - worldNow()) / 1000));
    return h('span', {class: 'muted'}, tickingText(() => {
        if (worldNow() < beginsMs) {
            return `begins in ${until(beginsMs)}`;
        }
        return worldNow() < endsMs ? `${times > 1 ? 'next' : 'done'} in ${until(endsMs)}` : 'due';
    }));
}

/** @param {Api.Order} order */
function orderRow(order) {
    const bar = h('span', {class: 'share', role: 'progressbar', 'aria-label': revealed(recipeName(order.recipe))});
    return h('li', {class: 'order'},
        h('div', {class: 'spread'}, recipeLine(order.recipe, order.times), ' ', stateOf(order)),
        order.times > 0 && tickingBar(bar, () => (worldNow() - order.begins_ms) / (order.ends_ms - order.begins_ms)));
}

/**
 * Nothing, unless there are orders or it is a furnace.
 * @param {Api.Owner} owner
 * @param {Api.Inventory} inventory
 */
export function ordersCard(owner, {layout, orders}) {
    if (orders.length > 0) {
        return card(owner.kind === 'chest' ? 'Furnace' : 'Crafting queue',
            h('ul', {class: 'flow tight'}, orders.map(orderRow)));
    }
    /** @type {string[]} */
    const recipes = (owner.kind === 'chest' && entryOf('chest_layouts', layout ?? '')?.auto_craft) || [];
    return recipes.length > 0 && card('Furnace', [
        h('p', {class: 'muted'}, 'It begins once it has the inputs of one of these, and room for its outputs.'),
        unfolding(recipes, 4, key => recipeLine(key)),
    ], badge('idle'));
}
