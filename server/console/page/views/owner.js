// One player or chest, live. The stream brings the slots, and says when to ask again for all else.
import {entriesOf, loadCatalog} from '../api/catalog.js';
import {isPassing, membersOf, query, queryEntries, Refusal, RETRY_MS} from '../api/client.js';
import {setWorldClock} from '../api/clock.js';
import {follow} from '../api/stream.js';
import {coalesced} from '../api/waiting.js';
import {openChange} from '../changes/dialog.js';
import {grant, mail} from '../changes/giving.js';
import {rollFor} from '../changes/rolling.js';
import {erase, kick, remove, removeStack} from '../changes/taking.js';
import {addressOf, replaceAddress, revisit} from '../ui/address.js';
import {avatar} from '../ui/art.js';
import {fill, fillIfChanged, h} from '../ui/dom.js';
import {badge, button, card, heading, searchBox} from '../ui/parts.js';
import {empty, failure, loaded, loading} from '../ui/states.js';
import {foreign} from '../ui/text.js';
import {ordersCard} from './orders.js';
import {letterList, stackDetails} from './owner_cards.js';
import {RecordList} from './record_list.js';
import {rightsList} from './rights.js';
import {findPlace, narrowed, shelvesOf} from './shelves.js';
import {SlotsView} from './slots.js';

/**
 * No role's buttons are hidden: the server decides, and says so in the dialog.
 * @type {{label: string, icon: import('../ui/icons.js').IconName, tone?: string, isForChests?: boolean,
 *     isOffered?: () => boolean, change: (owner: Api.Owner) => import('../changes/dialog.js').Change}[]}
 */
const ACTIONS = [
    {label: 'Grant', icon: 'plus', tone: 'primary', isForChests: true, change: grant},
    {label: 'Mail', icon: 'mail', change: mail},
    {label: 'Roll loot', icon: 'dice', isForChests: true, isOffered: () => entriesOf('loot_tables').length > 0,
        change: rollFor},
    {label: 'Remove', icon: 'minus', isForChests: true, change: remove},
    {label: 'Kick', icon: 'leave', change: kick},
    {label: 'Erase', icon: 'trash', tone: 'risky', change: erase},
];

const ADDRESS_MS = 300;

const ABSENCES = new Map([
    ['no_such_player', ['There is no such player', 'Check the name’s spelling and case. ']],
    ['no_such_chest', ['There is no such chest', 'It may have been destroyed, or emptied if it was a pile. ']],
    ['erased', ['This player has been erased', '']],
]);

class OwnerView {
    /** @type {import('./shelves.js').Shelf[]} */
    #shelves = [];
    /** @type {Api.Inventory | null} */
    #inventory = null;
    /** @type {Api.Entry | undefined} Its line in the list of players or chests. */
    #entry;
    #rightsPages = 1;
    #about = h('span', {class: 'line'});
    #liveness = h('span');
    #nothingFound = empty('No stack found', 'None has that in its key, name, serial or data.');
    #details = h('div');
    #orders = h('div', {class: 'flow'});
    #rights = h('div', {}, loading());
    #letters = h('div', {}, loading());
    #body = h('div', {class: 'flow'}, loading());
    #slots = new SlotsView(name => this.#select(name));

    /**
     * @param {Api.Owner} owner
     * @param {Visit} visit
     */
    constructor(owner, {params, signal}) {
        this.owner = owner;
        this.signal = signal;
        this.selected = params.get('stack') ?? '';
        this.search = params.get('search') ?? '';
        this.actions = h('div', {class: 'row', hidden: true});
        this.records = new RecordList(membersOf(owner), {rows: 6}, signal);
        this.refresh = coalesced(() => this.#refreshCards(), RETRY_MS / 2, signal);
        // Browsers limit how often an address may change, and a held arrow key is faster.
        this.saveAddress = coalesced(async () => replaceAddress(
            addressOf(`${owner.kind}s`, {stack: this.selected, search: this.search}, owner.name)), ADDRESS_MS, signal);
        const title = heading(owner.name, this.#about, this.actions);
        title.prepend(avatar(owner));
        this.content = [title, loaded(signal, async () => {
            await loadCatalog(signal);
            fill(this.actions, ACTIONS
                .filter(action => (owner.kind === 'player' || action.isForChests) && action.isOffered?.() !== false)
                .map(action => button(action.label, () => openChange(action.change(owner), signal), action)));
            follow('inventory', membersOf(owner), signal, {
                event: inventory => this.#show(inventory),
                broken: error => this.#showBreak(error),
            });
            return this.#body;
        })];
    }

    #historyAddress() {
        return addressOf('history', membersOf(this.owner));
    }

    /** @param {Api.Inventory} inventory */
    #show(inventory) {
        if (!this.#inventory) {
            const allHistory = h('a', {href: this.#historyAddress()}, 'All history, and undo');
            const search = searchBox('Find a stack', this.search, text => {
                this.search = text;
                this.saveAddress();
                this.#showSlots();
            });
            fill(this.#body, h('div', {class: 'owner'},
                h('div', {class: 'flow'},
                    card('Slots', [this.#slots.element, this.#nothingFound], [search, this.#liveness]),
                    this.#orders,
                    card('Newest records', this.records.element, allHistory)),
                h('div', {class: 'flow'},
                    card('Stack', this.#details), card('Rights', this.#rights),
                    this.owner.kind === 'player' && card('Mailbox', this.#letters))));
        }
        setWorldClock(inventory.clock_ms);
        this.#inventory = inventory;
        this.#shelves = shelvesOf(inventory);
        this.actions.hidden = false;
        this.#slots.element.classList.remove('stale');
        fill(this.#liveness, badge('live', 'good'));
        this.#showAbout();
        this.#showSlots();
        fillIfChanged(this.#orders, [inventory.orders, inventory.layout], () => ordersCard(this.owner, inventory));
        this.refresh();
    }

    #showSlots() {
        const shelves = this.search ? narrowed(this.#shelves, this.search) : this.#shelves;
        this.#slots.update(shelves);
        this.#nothingFound.hidden = !this.search || shelves.length > 0;
        this.#showSelected();
    }

    /** @param {unknown} error */
    #showBreak(error) {
        if (this.#inventory && isPassing(error)) {
            this.#slots.element.classList.add('stale');
            fill(this.#liveness, badge('reconnecting', 'warning'));
            return;
        }
        this.#inventory = null;
        this.actions.hidden = true;
        fill(this.#about);
        const absence = error instanceof Refusal && ABSENCES.get(error.problem.reason);
        fill(this.#body, absence
            ? empty(absence[0], absence[1], h('a', {href: this.#historyAddress()}, 'Search the history'))
            : failure(error, revisit));
    }

    #showAbout() {
        if (!this.#inventory) {
            return;
        }
        const {layout, own_name: ownName, revision} = this.#inventory;
        const isPlayer = this.owner.kind === 'player';
        const isOpen = isPlayer ? this.#entry?.online : this.#entry?.is_public;
        const [yes, no] = isPlayer ? ['online', 'offline'] : ['public', 'private'];
        fill(this.#about,
            this.#entry && badge(isOpen ? yes : no, isOpen ? 'good' : ''), ' ',
            h('span', {}, layout && ['Layout ', foreign(layout), ' · '],
                ownName && ownName !== this.owner.name &&
                    [isPlayer ? 'Account ' : 'Belongs to ', foreign(ownName), ' · '],
                `Revision ${revision}`));
    }

    /** @param {string} name */
    #select(name) {
        this.selected = name;
        this.saveAddress();
        this.#showSelected();
    }

    #showSelected() {
        const place = findPlace(this.#shelves, this.selected);
        this.#slots.mark(this.selected);
        fillIfChanged(this.#details, [place?.stack, place?.shelf.key], () => stackDetails(place, () => {
            const name = this.selected;
            /** @param {Api.Inventory} inventory */
            const findNow = inventory => findPlace(shelvesOf(inventory), name)?.stack;
            if (place) {
                openChange(removeStack(this.owner, place, findNow), this.signal);
            }
        }));
    }

    async #showEntry() {
        const {kind, name} = this.owner;
        const {entries} = await query(kind === 'player' ? 'players' : 'chests', {prefix: name}, this.signal);
        this.#entry = entries.find(entry => entry.name === name);
        this.#showAbout();
    }

    async #showRights() {
        const members = membersOf(this.owner);
        const [own, ofGroups] = await Promise.all([
            queryEntries('rights', members, this.#rightsPages, this.signal),
            this.owner.kind === 'chest' ? queryEntries('group_rights', members, this.#rightsPages, this.signal)
                : {entries: [], hasMore: false},
        ]);
        const showMore = () => {
            this.#rightsPages++;
            this.refresh();
        };
        fillIfChanged(this.#rights, [own, ofGroups], () =>
            rightsList(this.owner, own.entries, ofGroups.entries, own.hasMore || ofGroups.hasMore ? showMore : null));
    }

    async #showLetters() {
        if (this.owner.kind === 'player') {
            const {letters} = await query('letters', membersOf(this.owner), this.signal);
            // A letter's end is fixed, so its `seconds` are no reason to draw it again.
            const lasting = letters.map(letter => ({...letter, seconds: 0}));
            fillIfChanged(this.#letters, lasting, () => letterList(letters));
        }
    }

    async #refreshCards() {
        /** @type {(element: Element) => (error: unknown) => void} */
        const showFailureIn = element => error => {
            fillIfChanged(element, String(error), () => failure(error, this.refresh));
            if (isPassing(error)) {
                this.refresh();
            }
        };
        this.records.catchUp();
        await Promise.all([
            this.#showEntry().then(() => this.#showRights()).catch(showFailureIn(this.#rights)),
            this.#showLetters().catch(showFailureIn(this.#letters)),
        ]);
    }
}

/**
 * @param {Api.Owner['kind']} kind
 * @param {Visit} visit
 */
export function ownerView(kind, visit) {
    return new OwnerView({kind, name: visit.name}, visit).content;
}
