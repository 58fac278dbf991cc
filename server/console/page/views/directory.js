// The lists of players and of chests, searched by the start of a name.
import {query} from '../api/client.js';
import {latestOnly, pause} from '../api/waiting.js';
import {addressOf, addressOfOwner, replaceAddress} from '../ui/address.js';
import {avatar} from '../ui/art.js';
import {h} from '../ui/dom.js';
import {badge, heading, searchBox, tabs} from '../ui/parts.js';
import {empty, load} from '../ui/states.js';
import {duration, foreign, plural, revealed} from '../ui/text.js';
import {ownerView} from './owner.js';
import {forwardPager} from './paging.js';

const TYPING_MS = 80;

/**
 * @param {Api.Owner['kind']} kind
 * @param {Api.Entry} entry
 */
function tile(kind, entry) {
    const owner = {kind, name: entry.name};
    return h('li', {}, h('a', {href: addressOfOwner(owner), title: revealed(entry.name)},
        avatar(owner), foreign(entry.name), ' ',
        entry.online && badge('online', 'good'),
        entry.is_public && badge('public'),
        !!entry.seconds && badge(`${duration(entry.seconds)} left`, 'warning')));
}

/**
 * @param {Api.Owner['kind']} kind
 * @param {string} prefix
 * @param {boolean} isOnlineOnly
 */
function nothingFound(kind, prefix, isOnlineOnly) {
    if (isOnlineOnly) {
        return empty('Nobody is online', 'Players appear here while they are logged in.');
    }
    if (prefix) {
        return empty(`No ${kind} found`, 'No name starts with “', foreign(prefix), '”.',
            kind === 'chest' && ' Case matters for chests.');
    }
    return empty(`No ${kind}s yet`, kind === 'chest' ? 'The game makes chests, and players drop piles.'
        : 'A player appears when they first log in, or are given something.');
}

/**
 * @param {Api.Owner['kind']} kind
 * @param {Visit} visit
 */
function directory(kind, {params, signal}) {
    /** @type {'players' | 'chests'} */
    const section = `${kind}s`;
    const results = h('div', {class: 'flow'});
    const filters = h('div');
    const nextSearch = latestOnly(signal);
    let searching = Promise.resolve();

    /**
     * @param {{prefix: string, online: string, after: string}} wanted
     * @param {number} delayMs
     */
    async function search({prefix, online, after}, delayMs) {
        const searchSignal = nextSearch();
        await pause(delayMs, searchSignal);
        if (searchSignal.aborted) {
            return;
        }
        replaceAddress(addressOf(section, {prefix, online, after}));
        if (kind === 'player') {
            filters.replaceChildren(tabs('Which players', [
                {label: 'All', href: addressOf(section), isCurrent: !online},
                {label: 'Online', href: addressOf(section, {online: 1}), isCurrent: !!online},
            ]));
        }
        await load(results, searchSignal, async () => {
            const {entries, next} = await query(online ? 'online' : section, {prefix, after}, searchSignal);
            if (entries.length === 0 && next === null && !after) {
                return nothingFound(kind, prefix, !!online);
            }
            const count = plural(entries.length, kind) + (next === null ? '' : ', and more');
            return [
                forwardPager(count, after, next, at => addressOf(section, {prefix, online, after: at})),
                h('ul', {class: 'tiles'},
                    entries.map(entry => tile(kind, online ? {...entry, online: true} : entry))),
            ];
        });
    }

    const online = kind === 'player' ? params.get('online') ?? '' : '';
    const prefix = online ? '' : params.get('prefix') ?? '';
    const box = searchBox(`Find a ${kind} by the start of the name`, prefix, text => {
        searching = search({prefix: text, online: '', after: ''}, TYPING_MS);
    });
    box.querySelector('input')?.setAttribute('data-first', '');
    box.addEventListener('keydown', async event => {
        if (event.key === 'Enter') {
            await searching;
            /** @type {HTMLElement | null} */ (results.querySelector('.tiles a'))?.click();
        }
    });
    searching = search({prefix, online, after: params.get('after') ?? ''}, 0);
    return [
        kind === 'player' ? heading('Players', 'Everyone in the world, online or not. Enter opens the first.')
            : heading('Chests', 'Chests, and the piles on the ground, whose names start with “pile.”'),
        h('div', {class: 'row'}, box, filters),
        results,
    ];
}

/** @param {Visit} visit */
export function playersView(visit) {
    return visit.name ? ownerView('player', visit) : directory('player', visit);
}

/** @param {Visit} visit */
export function chestsView(visit) {
    return visit.name ? ownerView('chest', visit) : directory('chest', visit);
}
