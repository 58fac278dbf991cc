// Small steps that all who read the library share.

/**
 * Collects what the library hands out by index, up to the first that is null.
 * @template T
 * @param {(index: number) => T | null} at
 */
export function listOf(at) {
    /** @type {T[]} */
    const list = [];
    for (let next = at(0); next !== null; next = at(list.length)) {
        list.push(next);
    }
    return list;
}

/**
 * @param {(index: number) => import('./generated/raw.js').RawTag} at
 * @returns {import('./model.js').Tags}
 */
export function tagsOf(at) {
    return Object.fromEntries(listOf(i => {
        const {name, value} = at(i);
        return name === null ? null : [name, value];
    }));
}

/**
 * For what coffer.h promises to be there.
 * @template T
 * @param {T | null} value
 */
export function present(value) {
    if (value === null) {
        throw new Error('coffer: broken invariant: a value is missing');
    }
    return value;
}

/**
 * Freezes a new value at every depth. Wherever it equals the old one, it gives the old object instead,
 * so that a view can tell by `===` what has changed. What is frozen already is taken as it is.
 * @template T
 * @param {T} next
 * @param {unknown} [old]
 * @returns {T}
 */
export function settle(next, old) {
    if (Object.isFrozen(next) || ArrayBuffer.isView(next)) {
        return next;
    }
    const members = /** @type {Record<string, unknown>} */ (next);
    const isComparable = typeof old === 'object' && old !== null && Array.isArray(old) === Array.isArray(next);
    const before = /** @type {Record<string, unknown>} */ (isComparable ? old : {});
    const keys = Object.keys(members);
    let isSame = isComparable && keys.length === Object.keys(before).length;
    for (const key of keys) {
        const was = Object.hasOwn(before, key) ? before[key] : undefined;
        members[key] = settle(members[key], was);
        isSame &&= members[key] === was;
    }
    return isSame ? /** @type {T} */ (old) : Object.freeze(next);
}
