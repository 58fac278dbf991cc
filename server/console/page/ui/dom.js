// Builds elements. Strings only ever become text nodes or attribute values, so nothing can be markup.

/**
 * `onclick` and the like are listeners. An attribute that is false or undefined is left out.
 * @typedef {{[name: string]: string | number | boolean | undefined | ((event: any) => void)}} Attributes
 */

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function flatten(content) {
    if (Array.isArray(content)) {
        return content.flatMap(flatten);
    }
    return content ? [content] : [];
}

/**
 * Replaces what the element holds.
 * @param {Element} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
    element.replaceChildren(...flatten(content));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills the element unless it was last filled from an equal value. That keeps the focus and the selected
 * text within it, and spares a screen reader from hearing it again.
 * @param {Element} element
 * @param {unknown} value
 * @param {() => Content} draw
 */
export function fillIfChanged(element, value, draw) {
    const text = JSON.stringify([value]);
    if (drawnFrom.get(element) !== text) {
        drawnFrom.set(element, text);
        fill(element, draw());
    }
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function build(element, attributes, content) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') {
            element.addEventListener(name.slice('on'.length), value);
        } else if (value !== false && value !== undefined) {
            element.setAttribute(name, value === true ? '' : String(value));
        }
    }
    element.append(...flatten(content));
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
    return build(document.createElement(tag), attributes, content);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes = {}, ...content) {
    return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, content);
}

/**
 * Sets CSS variables. The content security policy forbids the style attribute.
 * @template {HTMLElement | SVGElement} Styled
 * @param {Styled} element
 * @param {{[name: string]: string | number}} variables
 */
export function styled(element, variables) {
    for (const [name, value] of Object.entries(variables)) {
        element.style.setProperty(`--${name}`, String(value));
    }
    return element;
}

let lastId = 0;

export function newId() {
    return `id-${++lastId}`;
}
