// Elements that change as time passes, with no word from the server. One timer serves all that are on the page.
import {worldNow} from '../api/clock.js';
import {fill, h, styled} from './dom.js';
import {duration} from './text.js';

const TICK_MS = 200;

/** @type {WeakMap<Element, () => void>} */
const updates = new WeakMap();
const onPage = document.getElementsByClassName('ticking');

setInterval(() => [...onPage].forEach(element => updates.get(element)?.()), TICK_MS);

/**
 * Draws now, and again whenever the value has changed.
 * @template Value
 * @param {HTMLElement} element
 * @param {() => Value} read
 * @param {(value: Value) => void} draw
 */
function ticking(element, read, draw) {
    let drawn = read();
    draw(drawn);
    element.classList.add('ticking');
    updates.set(element, () => {
        const value = read();
        if (value !== drawn) {
            drawn = value;
            draw(value);
        }
    });
    return element;
}

/** @param {() => string} read */
export function tickingText(read) {
    const element = h('span');
    return ticking(element, read, text => fill(element, text));
}

/**
 * Keeps the element's CSS variable `--share` at what is read, from 0 to 1.
 * @param {HTMLElement} element
 * @param {() => number} read
 */
export function tickingBar(element, read) {
    const thousandths = () => Math.round(1000 * Math.min(Math.max(read(), 0), 1));
    return ticking(element, thousandths, value => {
        styled(element, {share: value / 1000});
        if (element.getAttribute('role') === 'progressbar') {
            element.ariaValueNow = String(value / 10);
        }
    });
}

/**
 * @param {number} endsMs on the world clock
 * @param {(left: string) => string} phrase
 * @param {string} over is shown from the end on
 */
export function countdown(endsMs, phrase, over) {
    return tickingText(() => {
        const left = Math.ceil((endsMs - worldNow()) / 1000);
        return left > 0 ? phrase(duration(left)) : over;
    });
}
