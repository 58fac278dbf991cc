// Sorts an inventory into the shelves that are drawn: each container, its hotbar, what lies past its end,
// each open bag, and what orders hold. Nothing here touches the page.
import {holdsBags, itemName, itemOf} from '../api/catalog.js';
import {inWords, revealed} from '../ui/text.js';

const LIST_SLOTS_MIN = 10;

/**
 * @typedef {object} Shelf
 * @property {string} key its container's, as a request names it. Shelves of one container share it.
 * @property {string} title
 * @property {string[]} notes
 * @property {number[]} slots those to draw
 * @property {number | null} capacity null if it is not worth saying
 * @property {Api.Stack[]} stacks
 * @property {number} [columns] of a grid
 * @property {string[]} [slotNames]
 * @property {number} [inHand] the hotbar's selected slot
 * @property {boolean} [isOverflow]
 * @property {boolean} [isHeld] by orders, so that no request can name its slots
 *
 * @typedef {{shelf: Shelf, stack: Api.Stack}} Place
 */

const PURPOSE_NOTES = new Map([['bank', 'bank'], ['output', 'take only']]);

/**
 * @param {number} first
 * @param {number} end
 */
function range(first, end) {
    return Array.from({length: Math.max(end - first, 0)}, (_, i) => first + i);
}

/**
 * @param {Api.Container} container
 * @param {string} title
 * @param {number} selected
 * @returns {Shelf[]}
 */
function shelvesOfContainer(container, title, selected) {
    const {key, capacity, hotbar = 0} = container;
    /** @type {(first: number, end: number) => Api.Stack[]} */
    const within = (first, end) => container.stacks.filter(stack => stack.slot >= first && stack.slot < end);
    const stacks = within(hotbar, capacity);
    const overflow = within(capacity, Infinity);
    const isList = container.shape === 'list';
    const used = Math.max(0, ...stacks.map(stack => stack.slot + 1));
    const end = isList ? Math.min(Math.max(used + 1, LIST_SLOTS_MIN), capacity) : capacity;
    const notes = [PURPOSE_NOTES.get(container.purpose) ?? '', container.locked ? 'locked' : ''].filter(Boolean);
    const shelves = [
        {key, title: 'Hotbar', notes: [], slots: range(0, hotbar), capacity: hotbar, stacks: within(0, hotbar),
            inHand: selected},
        {key, title, notes, slots: range(hotbar, end), capacity: isList ? null : capacity - hotbar, stacks,
            columns: container.grid?.[0], slotNames: container.slot_names},
        {key, title: `${title}: overflow`, notes: ['can only drain'], slots: overflow.map(stack => stack.slot),
            capacity: null, stacks: overflow, isOverflow: true},
    ];
    return shelves.filter(shelf => shelf.slots.length > 0);
}

/**
 * @param {Api.Container} holder
 * @param {Api.Stack} bag
 */
function shelvesOfBag(holder, bag) {
    const {slots, grid} = itemOf(bag.item).opens ?? {};
    return shelvesOfContainer({
        key: `${holder.key}/${holder.slot_names?.[bag.slot] ?? bag.slot}`,
        capacity: grid ? grid[0] * grid[1] : slots ?? 0,
        purpose: 'storage',
        locked: false,
        shape: grid ? 'grid' : 'numbered',
        grid,
        stacks: bag.contents ?? [],
    }, revealed(itemName(bag.item)), 0).map(shelf => ({...shelf, notes: ['open bag', ...shelf.notes]}));
}

/**
 * The server has a container for each order and each place that its inputs came from. They make one shelf.
 * @param {Api.Container[]} containers
 * @returns {Shelf[]}
 */
function shelvesOfHeld(containers) {
    const stacks = containers.flatMap(container => container.stacks).map((stack, slot) => ({...stack, slot}));
    return stacks.length === 0 ? [] : [{key: '@held', title: 'Held for crafting', notes: ['out of reach'],
        slots: range(0, stacks.length), capacity: null, stacks, isHeld: true}];
}

/** @param {Api.Inventory} inventory */
export function shelvesOf(inventory) {
    const isHeld = (/** @type {Api.Container} */ container) => container.purpose === 'held';
    return inventory.containers
        .filter(container => !isHeld(container))
        .filter(container => container.purpose !== 'cursor' || container.stacks.length > 0)
        .flatMap(container => [
            ...shelvesOfContainer(container, inWords(container.key), inventory.selected),
            ...(holdsBags(inventory.layout, container.key) ? container.stacks : [])
                .filter(bag => bag.slot < container.capacity).flatMap(bag => shelvesOfBag(container, bag)),
        ])
        .concat(shelvesOfHeld(inventory.containers.filter(isHeld)));
}

/**
 * Keeps only the stacks whose key, name, serial or data has the text, or that hold such a one.
 * @param {Shelf[]} shelves
 * @param {string} text
 * @returns {Shelf[]}
 */
export function narrowed(shelves, text) {
    const wanted = text.toLowerCase();
    /** @type {(stack: Api.Stack) => boolean} */
    const isWanted = stack => !!stack.contents?.some(isWanted) ||
        [stack.item, itemName(stack.item), stack.serial ? `#${stack.serial}` : '', stack.data_text ?? '']
            .some(name => name.toLowerCase().includes(wanted));
    return shelves.flatMap(shelf => {
        const stacks = shelf.stacks.filter(isWanted);
        const slots = stacks.map(stack => stack.slot);
        return stacks.length ? [{...shelf, stacks, slots, capacity: null, columns: undefined}] : [];
    });
}

/**
 * As scenarios write it: `$12` for a stack that has a serial, and else `main:3`.
 * @param {Place} place
 */
export function nameOfPlace({shelf, stack}) {
    return stack.serial ? `$${stack.serial}` : `${shelf.key}:${stack.slot}`;
}

/**
 * @param {Shelf[]} shelves
 * @param {string} name
 * @returns {Place | undefined}
 */
export function findPlace(shelves, name) {
    for (const shelf of shelves) {
        const stack = shelf.stacks.find(stack => nameOfPlace({shelf, stack}) === name);
        if (stack) {
            return {shelf, stack};
        }
    }
    return undefined;
}
