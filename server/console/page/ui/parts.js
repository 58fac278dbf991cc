// Small parts that many views use.
import {h, newId} from './dom.js';
import {icon} from './icons.js';
import {revealed} from './text.js';

/**
 * A view's heading. It also names the tab.
 * @param {string} title
 * @param {Content} subtitle
 * @param {Content[]} actions
 */
export function heading(title, subtitle, ...actions) {
    document.title = `${revealed(title)} · Coffer`;
    return h('header', {class: 'heading'},
        h('div', {class: 'titles'},
            h('h1', {}, h('bdi', {}, revealed(title))), h('p', {class: 'muted'}, subtitle)),
        h('div', {class: 'row'}, actions));
}

/**
 * @param {string} title
 * @param {Content} body
 * @param {Content} [aside] is put across from the title
 */
export function card(title, body, aside) {
    const id = newId();
    return h('section', {class: 'card', 'aria-labelledby': id},
        h('header', {}, h('h2', {id}, title), aside), body);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {{icon?: import('./icons.js').IconName, tone?: string, id?: string}} look
 */
export function button(label, onclick, look = {}) {
    return h('button', {type: 'button', class: `button ${look.tone ?? ''}`, id: look.id, onclick},
        look.icon && icon(look.icon), label);
}

/**
 * @param {Content} label
 * @param {'' | 'good' | 'warning' | 'bad' | 'accent'} tone
 */
export function badge(label, tone = '') {
    return h('span', {class: `badge ${tone}`}, label);
}

/**
 * @param {'good' | 'warning' | 'bad'} tone
 * @param {Content[]} content
 */
export function notice(tone, ...content) {
    return h('div', {class: `notice ${tone}`},
        icon(tone === 'good' ? 'check' : 'alert'), h('div', {}, content));
}

/**
 * Terms and their values. One without a value is left out.
 * @param {[string, Content][]} pairs
 */
export function facts(pairs) {
    return h('dl', {class: 'facts'}, pairs.filter(([, value]) => value)
        .map(([term, value]) => h('div', {}, h('dt', {}, term), h('dd', {}, value))));
}

/**
 * @param {string} label
 * @param {HTMLElement} control an input, or something that holds one
 * @param {string} [hint]
 */
export function field(label, control, hint) {
    const input = control.querySelector('input') ?? control;
    input.id ||= newId();
    if (hint) {
        input.setAttribute('aria-describedby', `${input.id}-hint`);
    }
    return h('div', {class: 'field'}, h('label', {for: input.id}, label), control,
        hint && h('small', {id: `${input.id}-hint`, class: 'muted'}, hint));
}

/** @param {import('./dom.js').Attributes} attributes */
export function textInput(attributes) {
    return h('input', {type: 'text', autocomplete: 'off', spellcheck: 'false', ...attributes});
}

/**
 * The key / leads to it.
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} changed
 */
export function searchBox(label, value, changed) {
    const input = textInput({id: 'search', type: 'search', value, placeholder: label, 'aria-label': label});
    input.setSelectionRange(value.length, value.length);
    input.addEventListener('input', () => changed(input.value));
    return h('div', {class: 'search', role: 'search'},
        icon('search'), input, h('kbd', {'aria-hidden': 'true'}, '/'));
}

/**
 * Links of which one is the present view.
 * @param {string} label
 * @param {{label: Content, href: string, isCurrent: boolean}[]} links
 */
export function tabs(label, links) {
    return h('nav', {class: 'tabs', 'aria-label': label}, links.map((link, i) =>
        h('a', {id: `tab-${i}`, href: link.href, 'aria-current': link.isCurrent && 'true'}, link.label)));
}

/**
 * @param {string} summary
 * @param {{[label: string]: string | false | null}} addresses of other pages, as far as they exist
 */
export function pager(summary, addresses) {
    return h('nav', {class: 'pager', 'aria-label': 'Pages'}, h('span', {class: 'muted'}, summary),
        Object.entries(addresses).map(([label, href]) =>
            href && h('a', {class: 'button', id: `page-${label.toLowerCase()}`, href}, label)));
}

/**
 * A long list, of which more is drawn on demand.
 * @template Entry
 * @param {Entry[]} entries
 * @param {number} first how many to draw at once
 * @param {(entry: Entry) => Content} draw
 */
export function unfolding(entries, first, draw) {
    const STEP = 200;
    const list = h('ul', {class: 'lines', tabindex: -1});
    const more = button('', () => unfold(STEP), {tone: 'link'});
    /** @param {number} count */
    function unfold(count) {
        const drawn = list.children.length;
        list.append(...entries.slice(drawn, drawn + count).map(entry => h('li', {}, draw(entry))));
        const left = entries.length - list.children.length;
        more.textContent = `and ${left.toLocaleString('en-US')} more`;
        if (left === 0 && document.activeElement === more) {
            list.focus({preventScroll: true});
        }
        more.hidden = left === 0;
    }
    unfold(entries.length === first + 1 ? first + 1 : first);
    return h('div', {}, list, more);
}

/** @param {Content[]} content */
export function toast(...content) {
    const SHOWN_MS = 8000;
    const message = h('div', {class: 'toast'}, content);
    document.getElementById('toasts')?.replaceChildren(message);
    setTimeout(() => message.remove(), SHOWN_MS);
}
