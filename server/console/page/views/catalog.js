// The catalog in force, with its faults. Each of its lists gets a tab, so one that is new needs nothing here.
import {forgetCatalog, loadCatalog} from '../api/catalog.js';
import {openChange} from '../changes/dialog.js';
import {faultList, reload} from '../changes/reload.js';
import {addressOf, replaceAddress} from '../ui/address.js';
import {fill, h} from '../ui/dom.js';
import {icon} from '../ui/icons.js';
import {button, card, heading, notice, pager, searchBox, tabs} from '../ui/parts.js';
import {recipeChips} from '../ui/recipes.js';
import {empty, loaded} from '../ui/states.js';
import {digits, exactDuration, foreign, inWords, plural} from '../ui/text.js';
import {amountChips, chip, dataBlock, itemLabel, tableLink} from '../ui/units.js';
import {lootDetails, lootSummary} from './loot_table.js';
import {shopDetails} from './shop.js';

const PAGE_ENTRIES = 50;

/** @param {Api.CatalogEntry} layout */
function containers(layout) {
    return (layout.containers ?? []).map((/** @type {Api.CatalogEntry} */ {key = '', slots, grid}) =>
        chip(foreign(key), ` ${grid?.join('×') ?? slots?.length ?? slots ?? 'list'}`));
}

/** @type {{[list: string]: ((entry: Api.CatalogEntry) => Content) | undefined}} */
const SUMMARIES = {
    items: item => [
        h('code', {class: 'muted'}, foreign(item.key ?? '')),
        item.type && chip(foreign(item.type)),
        item.max_stack > 1 && chip(`stacks to ${digits(item.max_stack)}`),
        item.equip && chip('equips ', foreign(item.equip)),
        item.opens && chip('bag'),
        item.binds && chip(`binds ${item.binds.replace('_', ' ')}`),
        item.spoils_after > 0 && chip(`spoils after ${exactDuration(item.spoils_after)}`),
        item.loot && chip('loot from ', foreign(item.loot)),
    ],
    recipes: recipeChips,
    combines: combine => [icon('arrow'), amountChips(combine.makes),
        combine.raises && chip('raises ', foreign(combine.raises))],
    layouts: containers,
    chest_layouts: layout => [containers(layout), layout.auto_craft?.length > 0 && chip('furnace')],
    loot_tables: lootSummary,
    letters: rule => chip(rule.seconds ? `expire after ${exactDuration(rule.seconds)}` : 'never expire'),
    shops: shop => [chip(`sells ${shop.sells?.length ?? 0}`), chip(`buys ${shop.buys?.length ?? 0}`)],
};

/** @param {Api.CatalogEntry} entry */
function linkToLoot(entry) {
    return entry.loot && h('p', {}, 'It rolls ', tableLink(entry.loot), '.');
}

/**
 * What an entry shows above its fields when it is opened.
 * @type {{[list: string]: ((entry: Api.CatalogEntry, signal: AbortSignal) => Content) | undefined}}
 */
const DETAILS = {
    items: item => [linkToLoot(item), h('div', {class: 'row'},
        h('a', {class: 'button', href: addressOf('economy', {item: item.key})}, 'Its supply'),
        h('a', {class: 'button', href: addressOf('history', {item: item.key})}, 'Its history'))],
    recipes: linkToLoot,
    loot_tables: lootDetails,
    shops: shopDetails,
};

/**
 * Combines, and the rules for letters, have no key.
 * @param {Api.CatalogEntry} entry
 */
function titleOf(entry) {
    if (entry.from) {
        return entry.from === 'game' ? 'From the game' : 'From players';
    }
    return entry.key ?? `${entry.apply} on ${entry.to}`;
}

/**
 * All its fields are drawn only when it is opened.
 * @param {string} list
 * @param {Api.CatalogEntry} entry
 * @param {Visit} visit
 */
function entryRow(list, entry, {params, signal}) {
    const title = titleOf(entry);
    const row = h('details', {}, h('summary', {},
        h('b', {}, list === 'items' ? itemLabel(title) : foreign(entry.name || title)), ' ',
        h('span', {class: 'line'}, SUMMARIES[list]?.(entry))));
    row.addEventListener('toggle', () => row.append(h('div', {class: 'flow tight'},
        DETAILS[list]?.(entry, signal), dataBlock(JSON.stringify(entry)))), {once: true});
    row.open = title === params.get('open');
    return h('li', {}, row);
}

/**
 * Every text in a value, and every name of a member that may be an item's key.
 * @param {unknown} value
 * @returns {string}
 */
function textsOf(value, isTop = true) {
    if (typeof value !== 'object' || value === null) {
        return typeof value === 'string' ? value : '';
    }
    return Object.entries(value)
        .map(([name, member]) => `${isTop || Array.isArray(value) ? '' : name} ${textsOf(member, false)}`).join(' ');
}

/** @type {WeakMap<Api.CatalogEntry[], string[]>} */
const searchTexts = new WeakMap();

/**
 * @param {Api.CatalogEntry[]} entries
 * @param {string} search each of its words must occur
 */
function matching(entries, search) {
    const words = search.toLowerCase().split(' ').filter(Boolean);
    if (words.length === 0) {
        return entries;
    }
    const texts = searchTexts.get(entries) ?? entries.map(entry => textsOf(entry).toLowerCase());
    searchTexts.set(entries, texts);
    return entries.filter((_, i) => words.every(word => texts[i].includes(word)));
}

/**
 * @param {Api.Catalog} catalog
 * @param {Visit} visit
 */
function browser(catalog, visit) {
    const {params} = visit;
    const lists = Object.keys(catalog).filter(name => Array.isArray(catalog[name]) && catalog[name]?.length);
    const list = lists.find(name => name === params.get('list')) ?? 'items';
    const results = h('div', {class: 'flow'});

    /**
     * @param {string} search
     * @param {number} wantedPage from 0
     */
    function show(search, wantedPage) {
        const found = matching(catalog[list] ?? [], search);
        const page = Math.max(Math.min(wantedPage, Math.ceil(found.length / PAGE_ENTRIES) - 1), 0);
        const [first, end] = [page * PAGE_ENTRIES, Math.min((page + 1) * PAGE_ENTRIES, found.length)];
        const addressOfPage = (/** @type {number} */ page) => addressOf('catalog', {list, search, page});
        fill(results,
            tabs('Lists', lists.map(name => ({
                label: [inWords(name), ' ', h('small', {}, digits(matching(catalog[name] ?? [], search).length))],
                href: addressOf('catalog', {list: name, search}),
                isCurrent: name === list,
            }))),
            found.length === 0 ? empty('Nothing found', 'No entry of this list has all those words.')
                : h('section', {class: 'card', 'aria-label': inWords(list)},
                    pager(`${digits(first + 1)} to ${digits(end)} of ${digits(found.length)}`, {
                        Previous: page > 0 && addressOfPage(page - 1),
                        Next: end < found.length && addressOfPage(page + 1),
                    }),
                    h('ul', {class: 'entries'}, found.slice(first, end).map(entry => entryRow(list, entry, visit)))));
    }

    const firstSearch = params.get('search') ?? '';
    const opened = matching(catalog[list] ?? [], firstSearch).findIndex(entry => entry.key === params.get('open'));
    show(firstSearch, Math.floor(opened < 0 ? Number(params.get('page')) : opened / PAGE_ENTRIES) || 0);
    return [searchBox('Search the catalog', firstSearch, search => {
        replaceAddress(addressOf('catalog', {list, search}));
        show(search, 0);
    }), results];
}

/** @param {Visit} visit */
export function catalogView(visit) {
    const {params, signal} = visit;
    // Arriving from the navigation shows what is in force now. Turning a page need not ask again.
    if (String(params) === '') {
        forgetCatalog();
    }
    return [
        heading('Catalog', 'The items, recipes, layouts, loot tables and shops that are in force.',
            button('Check and reload', () => openChange(reload(), signal), {icon: 'reload', id: 'reload'})),
        loaded(signal, async () => {
            const {catalog, faults} = await loadCatalog(signal);
            return [
                faults.length ? card(`${plural(faults.length, 'fault')} when last read`, faultList(faults))
                    : notice('good', h('strong', {}, 'No faults. '), 'Its files had none when last read.'),
                browser(catalog, visit),
            ];
        }),
    ];
}
