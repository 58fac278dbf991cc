// Links between the pages of a query. The API only leads forwards, so the way back is remembered.
import {pager} from '../ui/parts.js';

/** @type {Map<string, string>} From a page's address to that of the one before it. */
const previousPages = new Map();

/**
 * @param {string} summary
 * @param {string} after what this page was asked for with
 * @param {string | null} next
 * @param {(after: string) => string} addressAfter
 */
export function forwardPager(summary, after, next, addressAfter) {
    if (next !== null) {
        previousPages.set(addressAfter(next), addressAfter(after));
    }
    return pager(summary, {
        First: after && addressAfter(''),
        Previous: previousPages.get(addressAfter(after)) ?? null,
        Next: next !== null && addressAfter(next),
    });
}
