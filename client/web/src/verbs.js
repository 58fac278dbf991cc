// A right's verbs, which are a list of names here and bits in the library.
import {checkArray} from './arguments.js';
import {MAY_ARRANGE, MAY_DEPOSIT, MAY_DISCARD, MAY_VIEW, MAY_WITHDRAW} from './generated/abi.js';

/** @typedef {import('./model.js').Verb} Verb */

/** @type {Record<Verb, number>} */
const BITS = {view: MAY_VIEW, deposit: MAY_DEPOSIT, withdraw: MAY_WITHDRAW, arrange: MAY_ARRANGE, discard: MAY_DISCARD};
const VERBS = /** @type {Verb[]} */ (Object.keys(BITS));

/** @param {number} bits */
export function verbsOf(bits) {
    return VERBS.filter(verb => bits & BITS[verb]);
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export function bitsOfVerbs(value, what) {
    const given = checkArray(value, what);
    const known = VERBS.filter(verb => given.includes(verb));
    if (known.length !== new Set(given).size) {
        throw new TypeError(`${what} must have only: ${VERBS.join(', ')}`);
    }
    return known.reduce((bits, verb) => bits | BITS[verb], 0);
}
