// How names, numbers and times are written.
import {h} from './dom.js';

// Characters that are invisible, or that reorder their neighbours. Joiners are left, as scripts need them.
const DECEIVING = /(?!\u200c|\u200d|\n)[\p{Cf}\p{Cc}\p{Zl}\p{Zp}\u115f\u1160\u2800\u3164\uffa0]/gu;

const NUMBERS = new Intl.NumberFormat('en-US');
const SHORT_NUMBERS = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 3});
const PRECISE_NUMBERS = new Intl.NumberFormat('en-US', {maximumSignificantDigits: 4});

/**
 * Spells out the characters by which one name could pass for another.
 * @param {string} text
 */
export function revealed(text) {
    return text.replace(DECEIVING, character => {
        const code = character.codePointAt(0) ?? 0;
        return `‹U+${code.toString(16).toUpperCase().padStart(4, '0')}›`;
    });
}

/**
 * Text that someone else chose. Its direction does not leak into what is around it.
 * @param {string} text
 */
export function foreign(text) {
    return h('bdi', {}, revealed(text));
}

/** @param {Api.Integer | bigint} value */
export function digits(value) {
    return NUMBERS.format(BigInt(value));
}

/** @param {Api.Integer | bigint} value */
export function short(value) {
    return SHORT_NUMBERS.format(Number(value));
}

/** @param {number} value which may be a tiny fraction */
export function precise(value) {
    return PRECISE_NUMBERS.format(value);
}

/**
 * @param {Api.Integer} count
 * @param {string} noun
 */
export function plural(count, noun) {
    return `${digits(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * `take_all` becomes `Take all`.
 * @param {string} key
 */
export function inWords(key) {
    return revealed(key.charAt(0).toUpperCase() + key.slice(1).replaceAll('_', ' '));
}

/** @param {number} seconds */
export function duration(seconds) {
    /** @type {[number, string][]} */
    const units = [[86400, 'days'], [3600, 'h'], [60, 'min']];
    const [size, unit] = units.find(([size]) => seconds >= 2 * size) ?? [1, 's'];
    return `${Math.floor(seconds / size)} ${unit}`;
}

/**
 * For a span that somebody chose, which must not be rounded.
 * @param {number} seconds
 */
export function exactDuration(seconds) {
    /** @type {[number, string][]} */
    const units = [[3600, 'h'], [60, 'min']];
    const [size, unit] = units.find(([size]) => seconds % size === 0) ?? [1, 's'];
    return seconds % 86400 === 0 ? plural(seconds / 86400, 'day') : `${digits(seconds / size)} ${unit}`;
}

/** @param {number} count */
export function bytes(count) {
    const power = Math.min(Math.floor(Math.log2(Math.max(count, 1)) / 10), 4);
    return `${Number((count / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

/**
 * In UTC, as `coffer history` and the server's log have it.
 * @param {number} unixMs
 */
export function moment(unixMs) {
    const date = new Date(unixMs);
    const iso = date.toISOString();
    return h('time', {datetime: iso, title: date.toString()},
        h('span', {class: 'muted'}, iso.slice(0, 10)), ' ', iso.slice(11, 19));
}

/**
 * Indents JSON without parsing it, which would round its long numbers.
 * @param {string} json
 */
export function indented(json) {
    let depth = 0;
    const newLine = () => `\n${'  '.repeat(depth)}`;
    return json.replace(/"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, token => {
        if (token === '{' || token === '[') {
            depth++;
            return token + newLine();
        }
        if (token === '}' || token === ']') {
            depth = Math.max(depth - 1, 0);
            return newLine() + token;
        }
        if (token === ',') {
            return token + newLine();
        }
        return token === ':' ? ': ' : token.trim();
    });
}
