// A field for an item's key, which suggests from the catalog by key and by name.
import {findItems} from '../api/catalog.js';
import {fill, h, newId} from './dom.js';
import {textInput} from './parts.js';
import {foreign} from './text.js';
import {itemLabel} from './units.js';

const SUGGESTIONS = 7;

/**
 * Its input fires `input` when a suggestion is taken, as if that had been typed, and then `picked`.
 * @param {import('./dom.js').Attributes} attributes
 */
export function itemPicker(attributes) {
    const list = h('ul', {id: newId(), role: 'listbox', 'aria-label': 'Items', tabindex: -1, hidden: true});
    const input = textInput({role: 'combobox', 'aria-autocomplete': 'list', 'aria-controls': list.id,
        'aria-expanded': 'false', placeholder: 'Key or name', ...attributes});
    /** @type {Api.Item[]} */
    let found = [];
    let active = -1;

    /**
     * @param {Api.Item[]} items
     * @param {number} index
     */
    function show(items, index) {
        found = items;
        active = index;
        fill(list, items.map((item, i) => h('li', {id: `${list.id}-${i}`, role: 'option',
            'aria-selected': String(i === index), onclick: () => pick(item)},
        itemLabel(item.key), h('code', {class: 'muted'}, foreign(item.key)))));
        list.hidden = items.length === 0;
        input.setAttribute('aria-expanded', String(!list.hidden));
        input.setAttribute('aria-activedescendant', items[index] ? `${list.id}-${index}` : '');
    }

    /** @param {Api.Item} item */
    function pick(item) {
        input.value = item.key;
        input.dispatchEvent(new Event('input', {bubbles: true}));
        show([], -1);
        input.dispatchEvent(new Event('picked', {bubbles: true}));
    }

    input.addEventListener('input', () => {
        const items = input.value ? findItems(input.value, SUGGESTIONS) : [];
        const isUnfinished = items.length > 0 && items[0].key !== input.value;
        show(items, isUnfinished ? 0 : -1);
        input.setCustomValidity(isUnfinished && input.required ? 'Choose an item from the list.' : '');
    });
    input.addEventListener('blur', () => show([], -1));
    // A click on the list must not take the focus, which would close it.
    list.addEventListener('mousedown', event => event.preventDefault());
    input.addEventListener('keydown', event => {
        if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
            const items = findItems(input.value, SUGGESTIONS);
            const index = event.key === 'ArrowDown' ? active + 1 : Math.max(active, 0) + items.length - 1;
            show(items, index % items.length);
        } else if (event.key === 'Enter' && found[active]) {
            pick(found[active]);
        } else if (event.key === 'Escape' && !list.hidden) {
            show([], -1);
        } else {
            return;
        }
        event.preventDefault();
    });
    return {element: h('div', {class: 'picker'}, input, list), input};
}
