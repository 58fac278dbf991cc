// The ticket. It lives in this tab's sessionStorage, and travels only in the Authorization header.
const STORAGE_KEY = 'coffer.ticket';

let endReason = '';
let listener = () => {};

export function currentTicket() {
    return sessionStorage.getItem(STORAGE_KEY);
}

/** The reason for which the server last turned a ticket away, or '' if the user signed out. */
export function whySignedOut() {
    return endReason;
}

/** @param {() => void} changed */
export function onTicketChange(changed) {
    listener = changed;
}

/** @param {string} ticket */
export function signIn(ticket) {
    // Anything else could not even be put in a header.
    if (!/^[\w.=-]+$/.test(ticket)) {
        signOut('bad_ticket');
        return;
    }
    endReason = '';
    sessionStorage.setItem(STORAGE_KEY, ticket);
    listener();
}

export function signOut(reason = '') {
    endReason = reason;
    sessionStorage.removeItem(STORAGE_KEY);
    listener();
}
