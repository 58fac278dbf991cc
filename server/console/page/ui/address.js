// The address of a view: #/SECTION/NAME?FILTERS. It is in the fragment, and split by hand, so that a name
// such as `..` or `a/b` is not taken for a path.

/** @typedef {{[name: string]: string | number | null | undefined}} Params Empty ones are left out. */

/**
 * @param {string} section
 * @param {Params} params
 */
export function addressOf(section, params = {}, name = '') {
    const search = new URLSearchParams();
    for (const [key, value] of Object.entries(params)) {
        if (value) {
            search.set(key, String(value));
        }
    }
    const filters = String(search);
    return `#/${section}${name && `/${encodeURIComponent(name)}`}${filters && `?${filters}`}`;
}

/** @param {Api.Owner} owner */
export function addressOfOwner(owner) {
    return addressOf(`${owner.kind}s`, {}, owner.name);
}

/** Returns null if it is not of that form. */
export function currentAddress() {
    const parts = /^(?:#\/?([a-z]*)(?:\/([^?]*))?(?:\?(.*))?)?$/.exec(location.hash);
    try {
        return parts && {
            section: parts[1] ?? '',
            name: decodeURIComponent(parts[2] ?? ''),
            params: new URLSearchParams(parts[3]),
        };
    } catch {
        return null;
    }
}

/**
 * For what changes with each key, such as a search: no new entry in the history, and no new view.
 * @param {string} address
 */
export function replaceAddress(address) {
    // A view hears that it has been left only a moment after the address has changed.
    if (address.split('?')[0] === location.hash.split('?')[0]) {
        history.replaceState(null, '', address);
    }
}

/** Draws the present view anew. */
export function revisit() {
    dispatchEvent(new HashChangeEvent('hashchange'));
}

/** @param {string} address */
export function go(address) {
    if (location.hash === address) {
        revisit();
    } else {
        location.hash = address;
    }
}
