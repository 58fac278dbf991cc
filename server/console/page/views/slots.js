// Draws shelves as a game would. An update touches only the slots that changed, and makes them flash.
// A stack's picture is drawn only once it has been scrolled near, since a chest can have thousands.
// Each shelf is one stop for the Tab key, and the arrow keys move between its stacks.
import {itemName, itemOf} from '../api/catalog.js';
import {itemArt, lookOf} from '../ui/art.js';
import {fill, fillIfChanged, h, newId, styled} from '../ui/dom.js';
import {icon} from '../ui/icons.js';
import {badge} from '../ui/parts.js';
import {digits, plural, revealed, short} from '../ui/text.js';
import {freshnessBar} from './freshness.js';
import {nameOfPlace} from './shelves.js';

/** @typedef {import('./shelves.js').Shelf} Shelf */

const FLASH = [{boxShadow: '0 0 0 3px #f5b840, 0 0 18px 3px #f5b840'}, {boxShadow: '0 0 0 0 transparent'}];
const FLASH_MS = 1400;
const FLASHES_MAX = 128;
const COLUMNS_MAX = 64;
const SLOTS_DRAWN_AT_ONCE = 200;

/**
 * How much is left of the first tag that wears out, from 0 to 1.
 * @param {Api.Stack} stack
 */
function conditionOf(stack) {
    const item = itemOf(stack.item);
    const tag = item.breaks_at_zero?.[0];
    const full = tag && (item.max_tags?.[tag] ?? item.tags?.[tag]);
    return tag && full ? Math.min((stack.tags?.[tag] ?? 0) / full, 1) : null;
}

/** @param {Api.Stack} stack */
function face(stack) {
    const condition = conditionOf(stack);
    const tagCount = Object.keys(stack.tags ?? {}).length;
    const isSpecial = stack.data_text !== undefined || tagCount > (condition === null ? 0 : 1);
    return [
        itemArt(stack.item),
        stack.count > 1 && h('b', {}, stack.count < 10000 ? String(stack.count) : short(stack.count)),
        isSpecial && h('i', {class: 'special'}),
        stack.bound_to !== undefined && icon('lock'),
        !!stack.contents?.length && h('i', {class: 'filled'}),
        condition !== null && styled(h('i', {class: 'condition'}), {condition}),
        freshnessBar(stack),
    ];
}

/**
 * The nearest of the cells in the next row up or down.
 * @param {HTMLElement[]} cells
 * @param {HTMLElement} from
 * @param {number} direction
 */
function nearestInColumn(cells, from, direction) {
    const {offsetTop: top, offsetLeft: left} = from;
    const distance = (/** @type {HTMLElement} */ cell) =>
        Math.abs(cell.offsetTop - top) + 2 * Math.abs(cell.offsetLeft - left);
    const index = cells.indexOf(from);
    const beyond = cells.slice(Math.max(index - 2 * COLUMNS_MAX, 0), index + 2 * COLUMNS_MAX)
        .filter(cell => Math.sign(cell.offsetTop - top) === direction);
    return beyond.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best), beyond[0]);
}

class ShelfView {
    /** @type {Map<number, {element: HTMLElement, drawn: string, name: string}>} By slot. */
    #cells = new Map();
    #header = h('header');
    #board = h('div', {class: 'board', role: 'listbox'});
    /** @type {WeakMap<Element, () => void>} */
    #painters = new WeakMap();
    #watcher = new IntersectionObserver(entries => {
        for (const {target} of entries.filter(entry => entry.isIntersecting)) {
            this.#watcher.unobserve(target);
            this.#painters.get(target)?.();
        }
    }, {root: this.#board, rootMargin: '400px'});

    /** @param {(name: string) => void} select */
    constructor(select) {
        this.#header.id = newId();
        this.#board.setAttribute('aria-labelledby', this.#header.id);
        this.#board.addEventListener('keydown', event => this.#onKey(event));
        this.#board.addEventListener('focusin', event => {
            const name = [...this.#cells.values()].find(cell => cell.element === event.target)?.name;
            if (name) {
                select(name);
            }
        });
        this.element = h('section', {class: 'shelf'}, this.#header, this.#board);
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        const from = /** @type {HTMLElement} */ (event.target);
        const cells = /** @type {HTMLElement[]} */ ([...this.#board.children])
            .filter(cell => cell === from || cell.classList.contains('stack'));
        /** @type {{[key: string]: (() => HTMLElement | undefined) | undefined}} */
        const steps = {
            ArrowLeft: () => cells[cells.indexOf(from) - 1],
            ArrowRight: () => cells[cells.indexOf(from) + 1],
            ArrowUp: () => nearestInColumn(cells, from, -1),
            ArrowDown: () => nearestInColumn(cells, from, 1),
            Home: () => cells[0],
            End: () => cells.at(-1),
        };
        const step = steps[event.key];
        if (step && !event.altKey) {
            event.preventDefault();
            step()?.focus();
        }
    }

    /**
     * @param {HTMLElement} element
     * @param {Shelf} shelf
     * @param {number} slot
     * @param {Api.Stack | undefined} stack
     */
    #drawCell(element, shelf, slot, stack) {
        const slotName = shelf.slotNames?.[slot];
        const label = stack ? `${digits(stack.count)} ${revealed(itemName(stack.item))}` : 'Empty';
        element.className = `slot${stack ? ' stack' : ''}${slot === shelf.inHand ? ' in-hand' : ''}`;
        element.title = `${label}, ${shelf.isHeld ? 'held' : `in slot ${revealed(slotName ?? String(slot))}`}`;
        element.setAttribute('aria-disabled', String(!stack));
        const paint = () => fill(styled(element, {hue: stack ? lookOf(stack.item).hue : 0}), stack && face(stack),
            slotName && h('small', {'aria-hidden': 'true'}, revealed(slotName.replaceAll('_', ' '))));
        this.#painters.set(element, paint);
        if (stack && shelf.slots.length > SLOTS_DRAWN_AT_ONCE) {
            this.#watcher.observe(element);
        } else {
            paint();
        }
        if (stack) {
            element.setAttribute('aria-label', element.title);
            element.tabIndex = -1;
        } else {
            element.removeAttribute('aria-label');
        }
        if (shelf.columns) {
            const size = stack ? itemOf(stack.item).size ?? [1, 1] : [1, 1];
            const [width, height] = stack?.turned ? [size[1], size[0]] : size;
            const [row, column] = [Math.floor(slot / shelf.columns) + 1, slot % shelf.columns + 1];
            element.style.gridArea = `${row} / ${column} / span ${height} / span ${width}`;
        }
    }

    /** @param {Shelf} shelf */
    #layOut(shelf) {
        this.element.classList.toggle('overflow', !!shelf.isOverflow);
        this.element.classList.toggle('held', !!shelf.isHeld);
        this.#board.classList.toggle('grid', !!shelf.columns);
        this.#board.classList.toggle('named', !!shelf.slotNames);
        const wanted = new Set(shelf.slots);
        for (const [slot, cell] of this.#cells) {
            if (!wanted.has(slot)) {
                cell.element.remove();
                this.#cells.delete(slot);
            }
        }
        /** @type {HTMLElement | null} */
        let following = null;
        for (const slot of [...shelf.slots].reverse()) {
            let cell = this.#cells.get(slot);
            if (!cell) {
                cell = {element: h('div', {role: 'option'}), drawn: '', name: ''};
                this.#cells.set(slot, cell);
                this.#board.insertBefore(cell.element, following);
            }
            following = cell.element;
        }
    }

    /** @param {Shelf} shelf */
    update(shelf) {
        const {title, notes, capacity} = shelf;
        const count = shelf.stacks.length;
        const fullness = capacity === null || shelf.columns ? plural(count, 'stack')
            : `${digits(count)} / ${digits(capacity)}`;
        fillIfChanged(this.#header, [title, notes, fullness], () => [h('h3', {}, h('bdi', {}, title)), ' ',
            notes.map(note => [badge(note, shelf.isOverflow ? 'warning' : ''), ' ']),
            h('span', {class: 'muted'}, fullness)]);
        this.#layOut(shelf);
        const stacks = new Map(shelf.stacks.map(stack => [stack.slot, stack]));
        let flashes = matchMedia('(prefers-reduced-motion)').matches ? 0 : FLASHES_MAX;
        for (const [slot, cell] of this.#cells) {
            const stack = stacks.get(slot);
            const drawn = JSON.stringify([stack, slot === shelf.inHand]);
            if (drawn !== cell.drawn) {
                this.#drawCell(cell.element, shelf, slot, stack);
                if (cell.drawn && flashes-- > 0) {
                    cell.element.animate(FLASH, FLASH_MS);
                }
                cell.drawn = drawn;
                cell.name = stack ? nameOfPlace({shelf, stack}) : '';
            }
        }
    }

    /** @param {string} selected the name of a place, here or elsewhere */
    mark(selected) {
        const stacks = [...this.#cells].filter(([, cell]) => cell.name).sort(([a], [b]) => a - b);
        const stop = stacks.find(([, cell]) => cell.name === selected) ?? stacks[0];
        for (const element of this.#board.querySelectorAll('[tabindex="0"]')) {
            element.setAttribute('tabindex', '-1');
            element.removeAttribute('aria-selected');
        }
        stop?.[1].element.setAttribute('tabindex', '0');
        stop?.[1].element.setAttribute('aria-selected', String(stop[1].name === selected));
    }
}

export class SlotsView {
    element = h('div', {class: 'shelves'});
    /** @type {Map<string, ShelfView>} By all that makes a shelf's cells look different. */
    #views = new Map();

    /** @param {(name: string) => void} select is told the name of a place */
    constructor(select) {
        this.select = select;
    }

    /** @param {Shelf[]} shelves */
    update(shelves) {
        const old = this.#views;
        this.#views = new Map(shelves.map(shelf => {
            const id = JSON.stringify([shelf.key, shelf.title, shelf.columns, shelf.slotNames]);
            const view = old.get(id) ?? new ShelfView(this.select);
            old.delete(id);
            view.update(shelf);
            return [id, view];
        }));
        old.forEach(view => view.element.remove());
        // Moving an element would take the focus out of it, so those in their place are left alone.
        [...this.#views.values()].forEach(({element}, i) => {
            if (this.element.children[i] !== element) {
                this.element.insertBefore(element, this.element.children[i] ?? null);
            }
        });
    }

    /** @param {string} selected */
    mark(selected) {
        this.#views.forEach(view => view.mark(selected));
    }
}
