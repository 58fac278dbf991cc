// The catalog, kept between views, since it can be megabytes.
import {query} from './client.js';

// The server does not say when someone else reloads the catalog.
const FRESH_MS = 60000;

/** @type {Api.Queries['catalog'] | null} */
let kept = null;
let keptAt = 0;
/** @type {Map<string, Api.Item>} */
let itemsByKey = new Map();
/** @type {Map<string, Map<string | undefined, any>>} By the list's name, and then by key. */
let listsByKey = new Map();

/** Makes the next view read it again. */
export function forgetCatalog() {
    kept = null;
}

/** @param {AbortSignal} signal */
export async function loadCatalog(signal) {
    if (!kept || performance.now() - keptAt > FRESH_MS) {
        kept = await query('catalog', {}, signal);
        keptAt = performance.now();
        itemsByKey = new Map(kept.catalog.items.map(item => [item.key, item]));
        listsByKey = new Map(Object.entries(kept.catalog).map(([list, entries]) =>
            [list, new Map(Array.isArray(entries) ? entries.map(entry => [entry.key, entry]) : [])]));
    }
    return kept;
}

/**
 * @template {keyof Api.Lists} List
 * @param {List} list
 * @returns {Api.Lists[List][]}
 */
export function entriesOf(list) {
    return [...listsByKey.get(list)?.values() ?? []];
}

/**
 * @template {keyof Api.Lists} List
 * @param {List} list
 * @param {string} key
 * @returns {Api.Lists[List] | undefined}
 */
export function entryOf(list, key) {
    return listsByKey.get(list)?.get(key);
}

/**
 * An item that the catalog lacks has only its key.
 * @param {string} key
 * @returns {Api.Item}
 */
export function itemOf(key) {
    return itemsByKey.get(key) ?? {key};
}

/** @param {string} key */
export function isInCatalog(key) {
    return itemsByKey.has(key);
}

/** @param {string} key */
export function itemName(key) {
    return itemOf(key).name || key;
}

/**
 * The items whose key or name has the text: an exact key first, then those that start with it.
 * @param {string} text
 * @param {number} most
 */
export function findItems(text, most) {
    const wanted = text.toLowerCase();
    /** @type {Api.Item[][]} */
    const [exact, starting, others] = [[], [], []];
    for (const item of itemsByKey.values()) {
        const places = [item.key, item.name ?? ''].map(name => name.toLowerCase().indexOf(wanted));
        if (item.key === text) {
            exact.push(item);
        } else if (places.includes(0)) {
            starting.push(item);
        } else if (places.some(place => place > 0)) {
            others.push(item);
        }
    }
    return exact.concat(starting, others).slice(0, most);
}

/**
 * Whether the bags in that container of a player are open.
 * @param {string | null} layoutKey
 * @param {string} containerKey
 */
export function holdsBags(layoutKey, containerKey) {
    const layout = entryOf('layouts', layoutKey ?? '');
    /** @type {Api.CatalogEntry[]} */
    const containers = layout?.containers ?? [];
    return containers.some(container => container.key === containerKey && container.holds_bags);
}
