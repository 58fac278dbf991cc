// JSON in which an integer keeps all its digits. Node 20's JSON.parse shows a reviver only the
// rounded number. So a long integer travels as a string behind a NUL, which Coffer's JSON never has.

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
const MARKED = /^"\\u0000(-?\d+)"$/;

/**
 * An integer from 2^53 on becomes a bigint.
 * @param {string | null} text
 * @returns {unknown}
 */
export function parseJson(text) {
    const marked = (text ?? 'null').replace(STRING_OR_NUMBER, token =>
        /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"\\u0000${token}"` : token);
    return JSON.parse(marked, (_, value) =>
        typeof value === 'string' && value.startsWith('\0') ? BigInt(value.slice(1)) : value);
}

/**
 * @param {unknown} value
 * @param {string} what Names it in an error.
 */
export function stringifyJson(value, what) {
    const marked = JSON.stringify(value, (key, member) => {
        if (key.includes('\0') || (typeof member === 'string' && member.includes('\0'))) {
            throw new TypeError(`${what} must have no NUL`);
        }
        if (typeof member === 'number' && !Number.isFinite(member)) {
            throw new TypeError(`${what} must have only finite numbers`);
        }
        if (member instanceof Map || member instanceof Set) {
            throw new TypeError(`${what} must have no Map or Set, whose contents JSON would drop`);
        }
        return typeof member === 'bigint' ? `\0${member}` : member;
    });
    if (marked === undefined) {
        throw new TypeError(`${what} must be JSON text, or a value that JSON can hold`);
    }
    return marked.replace(STRING_OR_NUMBER, token => MARKED.exec(token)?.[1] ?? token);
}
