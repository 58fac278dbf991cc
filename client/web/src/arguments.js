// Checks what a caller gives, and puts it in the shapes of coffer.h. A slip is a TypeError, which
// names the argument but never shows its value, since that may be a ticket.
import {OWN} from './generated/abi.js';

/** @typedef {Record<string, unknown>} Members */
/** @typedef {[name: string, values: unknown[]]} Call */

/**
 * @param {unknown} value
 * @param {string} what
 */
export function checkText(value, what) {
    if (typeof value !== 'string') {
        throw new TypeError(`${what} must be a string`);
    }
    // C would cut it short at the one, and UTF-8 cannot hold the other.
    if (value.includes('\0') || /\p{Surrogate}/u.test(value)) {
        throw new TypeError(`${what} must have no NUL and no lone surrogate`);
    }
    return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export function checkInteger(value, what) {
    if (typeof value === 'bigint' ? BigInt.asIntN(64, value) !== value : !Number.isSafeInteger(value)) {
        throw new TypeError(`${what} must be a safe integer, or a bigint of 64 bits`);
    }
    return BigInt(/** @type {number | bigint} */ (value));
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export function checkBoolean(value, what) {
    if (typeof value !== 'boolean') {
        throw new TypeError(`${what} must be true or false`);
    }
    return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 * @returns {unknown[]}
 */
export function checkArray(value, what) {
    if (!Array.isArray(value)) {
        throw new TypeError(`${what} must be an array`);
    }
    return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 * @param {string[]} [known] The members that it may have, where a misspelt one would change its meaning.
 */
export function checkObject(value, what, known) {
    // Not a Map, an array or a promise either, whose contents would be passed over.
    if (Object.prototype.toString.call(value) !== '[object Object]') {
        throw new TypeError(`${what} must be an object`);
    }
    const members = /** @type {Members} */ (value);
    const stray = known && Object.keys(members).find(key => !known.includes(key));
    if (stray !== undefined) {
        throw new TypeError(`${what} has "${stray}", which is none of: ${known?.join(', ')}`);
    }
    return members;
}

// A slot of a snapshot has all of these.
const SLOT_MEMBERS =
    ['inventory', 'container', 'index', 'name', 'stack', 'confirmed', 'isPredicted', 'category', 'corner'];

/** @type {(value: unknown, what: string) => Members} */
function slotOf(value, what) {
    if (typeof value === 'number' || typeof value === 'bigint') {
        return {inventory: OWN, index: value};
    }
    const {inventory = OWN, container, index} = checkObject(value, what, SLOT_MEMBERS);
    return {inventory, container, index};
}

/** @type {(value: unknown, what: string) => Members} */
function ownerOf(value, what) {
    const [named, ...others] = Object.entries(checkObject(value, what));
    if (!named || others.length || !['player', 'chest', 'mailbox', 'erased'].includes(named[0])) {
        throw new TypeError(`${what} must be {player: name} or {chest: name}`);
    }
    return {kind: named[0], name: checkText(named[1], `${what}.${named[0]}`)};
}

/**
 * A member that is there counts even if it is undefined. Else a missing serial would mean all that the owner has.
 * @type {(value: unknown, what: string) => Members}
 */
function targetOf(value, what) {
    const target = checkObject(value, what, ['player', 'chest', 'serial', 'container', 'index']);
    const {serial, container, index, ...named} = target;
    const owner = ownerOf(named, what);
    if ('serial' in target) {
        if ('container' in target || 'index' in target) {
            throw new TypeError(`${what} must have a serial or a slot, and not both`);
        }
        // A plain stack's serial is 0, which must not stand for the first slot.
        return {owner, serial, index: serial ? 0 : -1, extent: 'one_stack'};
    }
    const key = 'container' in target ? checkText(container, `${what}.container`) : null;
    if ('index' in target) {
        return {owner, serial: 0, container: key, index, extent: 'one_stack'};
    }
    return {owner, serial: 0, container: key, index: 0, extent: key === null ? 'everything' : 'one_container'};
}

/** @type {(value: unknown, what: string) => Members} */
function searchOf(value, what) {
    const {sinceMs = 0, untilMs = 0, by, owner, item, after = 0} =
        checkObject(value, what, ['sinceMs', 'untilMs', 'by', 'owner', 'item', 'after']);
    const named = owner === undefined ? {kind: 'player'} : ownerOf(owner, `${what}.owner`);
    return {sinceMs, untilMs, by, owner: named, item, after};
}

/**
 * For each struct that callers give in another shape, what turns that into its fields.
 * @type {Record<string, ((value: unknown, what: string) => Members) | undefined>}
 */
export const CONVERTERS = {Slot: slotOf, Owner: ownerOf, Target: targetOf, Search: searchOf};

/** @type {(guard: unknown, what: string) => Call} */
function guardCall(guard, what) {
    const {handle, revision} = typeof guard === 'object' ? checkObject(guard, what) : {handle: OWN, revision: guard};
    return ['guard', [checkInteger(handle, `${what}.handle`), revision]];
}

/** @type {(name: string) => (value: unknown, what: string) => Call[]} */
const flag = name => (value, what) => checkBoolean(value, what) ? [[name, []]] : [];
/** @type {(name: string) => (value: unknown) => Call[]} */
const plain = name => value => [[name, [value]]];

/** @type {Record<keyof import('./model.js').RequestOptions, (value: unknown, what: string) => Call[]>} */
const OPTIONS = {
    guard: (guards, what) => [guards].flat().map(guard => guardCall(guard, what)),
    dryRun: flag('dryRun'),
    key: plain('withKey'),
    why: plain('withWhy'),
    note: plain('withNote'),
    tags: (tags, what) =>
        [['withTags', [Object.entries(checkObject(tags, what)).map(([name, value]) => ({name, value}))]]],
    data: plain('withData'),
    keep: (kept, what) => checkArray(kept, what).map(itemOrKind => ['keep', [itemOrKind]]),
    keepBound: flag('keepBound'),
    withSession: flag('withSession'),
    allowSimilarName: flag('allowSimilarName'),
};

/**
 * The calls that make a request with its options.
 * @param {string} name
 * @param {unknown[]} values
 * @param {unknown} options
 * @returns {Call[]}
 */
export function callsOf(name, values, options = {}) {
    const given = checkObject(options, `${name}: options`, Object.keys(OPTIONS));
    const before = Object.entries(OPTIONS).flatMap(([key, calls]) =>
        given[key] === undefined ? [] : calls(given[key], `${name}: options.${key}`));
    return [...before, [name, values]];
}
