// Pictures for items and owners, which have none of their own. Each follows from the key and the name.
import {itemOf} from '../api/catalog.js';
import {h, styled, svg} from './dom.js';
import {GLYPHS, HUES, SHAPES} from './glyphs.js';
import {icon} from './icons.js';

const GLYPHS_BY_WORD = new Map(GLYPHS.flatMap(glyph => glyph.words.split(' ').map(word => [word, glyph])));

/**
 * FNV-1a.
 * @param {string} text
 */
function hash(text) {
    let value = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) {
        value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
    }
    return value >>> 0;
}

/** @param {string} text */
function wordsOf(text) {
    return text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** @param {string} text */
function initials(text) {
    const [first = '?', second] = wordsOf(text);
    const letters = second ? [[...first][0], [...second][0]] : [...first].slice(0, 2);
    return letters[0].toUpperCase() + (letters[1] ?? '');
}

/** @param {string} key */
export function lookOf(key) {
    const item = itemOf(key);
    const keyWords = wordsOf(key);
    // The last word says what a thing is: a gold ring is a ring.
    const words = [key, item.name ?? '', item.type ?? ''].flatMap(text => wordsOf(text).reverse());
    const glyph = words.map(word => GLYPHS_BY_WORD.get(word)).find(Boolean);
    const namedHue = [...keyWords, ...wordsOf(item.name ?? '')].map(word => HUES.get(word))
        .find(hue => hue !== undefined);
    // Only a plain `potion` has a potion's hue, so that the others can be told from it.
    const isPlain = keyWords.length === 1 && GLYPHS_BY_WORD.has(keyWords[0]);
    return {glyph, hue: namedHue ?? (isPlain ? glyph?.hue : undefined) ?? hash(key) % 360};
}

/** @param {string} key */
export function itemArt(key) {
    const {glyph, hue} = lookOf(key);
    const picture = svg('svg', {class: 'art', viewBox: '0 0 24 24', 'aria-hidden': 'true'},
        svg('path', {class: 'body', d: glyph?.body ?? SHAPES[(hash(key) >>> 9) % SHAPES.length]}),
        glyph ? svg('path', {d: glyph.lines})
            : svg('text', {x: 12, y: 15}, initials(itemOf(key).name || key)));
    return styled(picture, {hue});
}

/** @param {Api.Owner} owner */
export function avatar(owner) {
    const face = owner.kind === 'chest' ? icon('chests') : initials(owner.name);
    return styled(h('span', {class: `avatar ${owner.kind}`, 'aria-hidden': 'true'}, face),
        {hue: hash(owner.name) % 360});
}
