// The supply of each item, and the sources and sinks of one.
import {itemName, loadCatalog} from '../api/catalog.js';
import {query} from '../api/client.js';
import {addressOf, go, revisit} from '../ui/address.js';
import {itemArt} from '../ui/art.js';
import {h, styled} from '../ui/dom.js';
import {flowChart} from '../ui/flow_chart.js';
import {icon} from '../ui/icons.js';
import {itemPicker} from '../ui/item_picker.js';
import {button, card, heading} from '../ui/parts.js';
import {empty, loaded} from '../ui/states.js';
import {digits, foreign, plural} from '../ui/text.js';
import {itemLabel} from '../ui/units.js';
import {forwardPager} from './paging.js';

/** @typedef {{item: string, made: bigint, destroyed: bigint}} Supply */

/** @param {Api.Flow[]} flows */
function suppliesOf(flows) {
    /** @type {Map<string, Supply>} */
    const supplies = new Map();
    for (const flow of flows) {
        const {made, destroyed} = supplies.get(flow.item) ?? {made: 0n, destroyed: 0n};
        supplies.set(flow.item,
            {item: flow.item, made: made + BigInt(flow.made), destroyed: destroyed + BigInt(flow.destroyed)});
    }
    return [...supplies.values()];
}

/**
 * @param {string} item
 * @param {Api.Flow[]} flows
 */
function itemCard(item, flows) {
    const [{made, destroyed} = {made: 0n, destroyed: 0n}] = suppliesOf(flows);
    /** @type {(label: string, count: bigint, color: string) => Content} */
    const reading = (label, count, color) =>
        h('div', {class: color}, h('b', {}, digits(count)), ' ', h('span', {}, label));
    return card('Sources and sinks', [
        h('div', {class: 'spread'},
            h('div', {class: 'portrait'}, itemArt(item), h('div', {},
                h('strong', {}, foreign(itemName(item))), h('code', {class: 'muted'}, foreign(item)))),
            h('div', {class: 'readings'}, reading('exist', made - destroyed, 'gold'),
                reading('made', made, 'green'), reading('destroyed', destroyed, 'red'))),
        made > 0 ? flowChart(flows) : empty('None has been made', 'Nobody has ever had an item with this key.'),
    ], h('a', {href: addressOf('history', {item})}, 'Its history'));
}

/**
 * @param {Supply[]} supplies
 * @param {string} selected
 * @param {string} after
 */
function supplyTable(supplies, selected, after) {
    const rows = supplies.map(({item, made, destroyed}, i) => {
        const href = addressOf('economy', {item, after});
        const share = made ? Number(made - destroyed) / Number(made) : 0;
        return h('tr', {class: item === selected ? 'current' : undefined},
            h('th', {scope: 'row'}, h('a', {id: `supply-${i}`, href}, itemLabel(item))),
            h('td', {class: 'number'}, h('b', {}, digits(made - destroyed))),
            h('td', {class: 'number'}, digits(made)),
            h('td', {class: 'number'}, digits(destroyed)),
            h('td', {class: 'optional'}, h('div', {class: 'line'},
                styled(h('span', {class: 'share'}), {share}), `${Math.round(100 * share)}%`)));
    });
    return h('div', {class: 'scroller'}, h('table', {},
        h('thead', {}, h('tr', {}, h('th', {scope: 'col'}, 'Item'),
            ['Exist', 'Made', 'Destroyed'].map(title => h('th', {scope: 'col', class: 'number'}, title)),
            h('th', {scope: 'col', class: 'optional'}, 'Still in the world'))),
        h('tbody', {}, rows)));
}

/** @param {Visit} visit */
export function economyView({params, signal}) {
    const after = params.get('after') ?? '';
    const picker = itemPicker({id: 'search', 'aria-label': 'Find an item', placeholder: 'Find an item'});
    /** @param {Event} event */
    function show(event) {
        event.preventDefault();
        go(addressOf('economy', {item: picker.input.value, after}));
    }
    return [
        heading('Economy', 'All that was ever made and destroyed, by cause.',
            button('Refresh', revisit, {icon: 'reload', id: 'refresh'})),
        h('form', {class: 'search', role: 'search', onsubmit: show, onpicked: show},
            icon('search'), picker.element, h('kbd', {'aria-hidden': 'true'}, '/')),
        loaded(signal, async () => {
            const [{flows, next}] = await Promise.all([query('flows', {after}, signal), loadCatalog(signal)]);
            const supplies = suppliesOf(flows);
            const commonest = [...supplies].sort((a, b) => Number(b.made - a.made))[0];
            const item = params.get('item') || commonest?.item;
            if (!item) {
                return empty('Nothing has been made yet', 'An item appears here once somebody has had one.');
            }
            const ofItem = await query('flows', {item}, signal);
            const count = plural(supplies.length, 'item') + (next === null ? '' : ', and more');
            return [
                itemCard(item, ofItem.flows),
                supplies.length > 0 && card('Supply', supplyTable(supplies, item, after),
                    forwardPager(count, after, next, at => addressOf('economy', {after: at}))),
            ];
        }),
    ];
}
