// A shop in the catalog: its offers, with the stocks that it has when it is opened.
import {queryEntries} from '../api/client.js';
import {worldTimeIn} from '../api/clock.js';
import {h} from '../ui/dom.js';
import {badge, unfolding} from '../ui/parts.js';
import {loaded} from '../ui/states.js';
import {digits} from '../ui/text.js';
import {countdown} from '../ui/ticking.js';
import {amountChips, itemLabel} from '../ui/units.js';

const OFFERS_SHOWN = 12;

/**
 * @param {Api.CatalogEntry} shop
 * @param {'sells' | 'buys'} side
 * @param {AbortSignal} signal
 */
async function offerList(shop, side, signal) {
    /** @type {Api.CatalogEntry[]} */
    const offers = shop[side] || [];
    if (offers.length === 0) {
        return null;
    }
    const {entries} = await queryEntries('stocks', {shop: shop.key, buys: side === 'buys'}, Infinity, signal);
    const stocks = new Map(entries.map(({item, stock, seconds}) => [item, [
        badge(stock ? `${digits(stock)} left` : 'none left', stock ? '' : 'warning'), ' ',
        seconds > 0 && h('small', {class: 'muted'},
            countdown(worldTimeIn(seconds), left => `restocks in ${left}`, 'has restocked since')),
    ]]));
    return h('div', {class: `flow tight ${side}`}, h('h3', {}, side === 'buys' ? 'Buys' : 'Sells'),
        unfolding(offers, OFFERS_SHOWN, offer => h('div', {class: 'spread'},
            h('span', {class: 'line'}, itemLabel(offer.item), amountChips(offer.price)), ' ',
            h('span', {class: 'line'}, stocks.get(offer.item)))));
}

/**
 * @param {Api.CatalogEntry} shop
 * @param {AbortSignal} signal
 */
export function shopDetails(shop, signal) {
    return loaded(signal, async () => h('div', {class: 'halves'},
        await Promise.all([offerList(shop, 'sells', signal), offerList(shop, 'buys', signal)])));
}
