// Fields that several changes have.
import {h} from '../ui/dom.js';
import {itemPicker} from '../ui/item_picker.js';
import {field, textInput} from '../ui/parts.js';

const COUNT_MAX = 2 ** 31 - 1;

export function countInput(value = 1, max = COUNT_MAX) {
    return h('input', {name: 'count', type: 'number', min: 1, max, value, required: true});
}

/** An item and a count. */
export function amountFields() {
    const item = itemPicker({name: 'item', required: true});
    const count = countInput();
    return {
        element: h('div', {class: 'pair'}, field('Item', item.element), field('Count', count)),
        read: () => ({item: item.input.value, count: count.valueAsNumber}),
    };
}

/**
 * Of `wear=3, luck=1`.
 * @param {string} text
 */
function parseTags(text) {
    const pairs = [...text.matchAll(/([^\s=,]+)\s*=\s*(\d+)/g)];
    return Object.fromEntries(pairs.map(([, name, value]) => [name, Number(value)]));
}

/** An amount of new units, perhaps with tags and data. */
export function newUnitsFields() {
    const amount = amountFields();
    const tags = textInput({name: 'tags', placeholder: 'wear=50, luck=3',
        pattern: '\\s*([^\\s=,]+\\s*=\\s*\\d+\\s*(,\\s*|$))+'});
    const data = h('textarea', {name: 'data', rows: 2, spellcheck: 'false', placeholder: '{"name": "Dawn"}'});
    const extras = h('details', {}, h('summary', {}, 'Tags and data'), h('div', {class: 'fields'},
        field('Tags', tags, 'In place of those that the item starts with.'), field('Data (JSON)', data)));
    // The browser cannot point at a field that is folded away.
    tags.addEventListener('invalid', () => extras.setAttribute('open', ''));
    return {
        element: [amount.element, extras],
        read: () => ({
            ...amount.read(),
            tags: tags.value ? parseTags(tags.value) : undefined,
            data_text: data.value.trim() || undefined,
        }),
    };
}

export function letterInput() {
    return textInput({name: 'text', maxlength: 256});
}
