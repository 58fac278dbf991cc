// The catalog in force, with its faults. Each of its lists gets a tab, so one that is new needs nothing here.
import {forgetCatalog, itemName, loadCatalog} from '../api/catalog.js';
import {openChange} from '../changes/dialog.js';
import {faultList, reload} from '../changes/reload.js';
import {addressOf, replaceAddress} from '../ui/address.js';
import {fill, h} from '../ui/dom.js';
import {icon} from '../ui/icons.js';
import {button, card, heading, notice, pager, searchBox, tabs} from '../ui/parts.js';
import {empty, loaded} from '../ui/states.js';
import {digits, foreign, inWords, plural} from '../ui/text.js';
import {chip, dataBlock, itemLabel} from '../ui/units.js';

const PAGE_ENTRIES = 50;

/** @param {{[item: string]: number} | undefined} counts */
function amounts(counts) {
    return Object.entries(counts ?? {}).map(([item, count]) => chip(`${digits(count)} `, foreign(itemName(item))));
}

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
    ],
    recipes: recipe => [amounts(recipe.inputs), amounts(recipe.any), icon('arrow'), amounts(recipe.outputs)],
    combines: combine => [icon('arrow'), amounts(combine.makes),
        combine.raises && chip('raises ', foreign(combine.raises))],
    layouts: containers,
    chest_layouts: containers,
    shops: shop => [chip(`sells ${shop.sells?.length ?? 0}`), chip(`buys ${shop.buys?.length ?? 0}`)],
};

/**
 * All its fields are drawn only when it is opened.
 * @param {string} list
 * @param {Api.CatalogEntry} entry
 */
function entryRow(list, entry) {
    const key = entry.key ?? `${entry.apply} on ${entry.to}`;
    const row = h('details', {}, h('summary', {},
        h('b', {}, list === 'items' ? itemLabel(key) : foreign(key)), ' ',
        h('span', {class: 'line'}, SUMMARIES[list]?.(entry))));
    row.addEventListener('toggle', () => row.append(h('div', {class: 'flow tight'},
        dataBlock(JSON.stringify(entry)),
        list === 'items' && h('div', {class: 'row'},
            h('a', {class: 'button', href: addressOf('economy', {item: key})}, 'Its supply'),
            h('a', {class: 'button', href: addressOf('history', {item: key})}, 'Its history')))), {once: true});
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
 * @param {URLSearchParams} params
 */
function browser(catalog, params) {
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
                    h('ul', {class: 'entries'}, found.slice(first, end).map(entry => entryRow(list, entry)))));
    }

    show(params.get('search') ?? '', Math.floor(Number(params.get('page'))) || 0);
    return [searchBox('Search the catalog', params.get('search') ?? '', search => {
        replaceAddress(addressOf('catalog', {list, search}));
        show(search, 0);
    }), results];
}

/** @param {Visit} visit */
export function catalogView({params, signal}) {
    // Arriving from the navigation shows what is in force now. Turning a page need not ask again.
    if (String(params) === '') {
        forgetCatalog();
    }
    return [
        heading('Catalog', 'The items, recipes, layouts and shops that are in force.',
            button('Check and reload', () => openChange(reload(), signal), {icon: 'reload', id: 'reload'})),
        loaded(signal, async () => {
            const {catalog, faults} = await loadCatalog(signal);
            return [
                faults.length ? card(`${plural(faults.length, 'fault')} when last read`, faultList(faults))
                    : notice('good', h('strong', {}, 'No faults. '), 'Its files had none when last read.'),
                browser(catalog, params),
            ];
        }),
    ];
}
