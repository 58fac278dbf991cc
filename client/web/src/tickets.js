// Tickets. Only a backend or the game's server may hold the secret, never a page.
import {checkInteger, checkObject} from './arguments.js';
import {CofferError} from './error.js';
import {TICKET_BYTES} from './generated/abi.js';
import {instantiate} from './instance.js';
import {present} from './values.js';

/** @type {Promise<import('./marshal.js').Marshal> | undefined} */
let shared;

/**
 * @template T
 * @param {(marshal: import('./marshal.js').Marshal) => T} work
 */
async function withLibrary(work) {
    shared ??= instantiate();
    const marshal = await shared;
    return marshal.withScratch(() => work(marshal));
}

/** The secret of `cofferd serve --dev`. */
export function devSecret() {
    return withLibrary(({c}) => present(c.devSecret()));
}

/**
 * Rejects with a CofferError for a name that cannot be one.
 * @param {import('./model.js').TicketOptions} options
 */
export function makeTicket(options) {
    return withLibrary(marshal => {
        checkObject(options, 'makeTicket: options', ['secret', 'name', 'role', 'account', 'seconds']);
        const {secret, name, role = 'player', account = null, seconds = 3600} = options;
        const expiresAt = BigInt(Math.floor(Date.now() / 1000)) + checkInteger(seconds, 'makeTicket: seconds');
        const ticket = marshal.allocate(TICKET_BYTES);
        const reason = marshal.c.makeAccountTicket(ticket, secret, name, account, role, expiresAt);
        if (reason !== 'ok') {
            throw new CofferError(reason, marshal.c.reasonText(reason));
        }
        return marshal.textAt(ticket);
    });
}

/**
 * What a ticket claims. No signature is checked, so trust neither. It rejects with a CofferError that says what
 * is wrong, for a ticket that no server would take.
 * @param {string} ticket
 * @returns {Promise<{name: string, role: import('./generated/raw.js').Role}>}
 */
export function readTicket(ticket) {
    return withLibrary(marshal => {
        const text = marshal.allocate(TICKET_BYTES);
        const role = marshal.allocate(4);
        const reason = marshal.c.checkTicket(ticket, text, TICKET_BYTES);
        if (reason !== 'ok') {
            throw new CofferError(reason, marshal.textAt(text));
        }
        marshal.c.readTicket(ticket, text, TICKET_BYTES, role);
        return {name: marshal.textAt(text), role: marshal.valueAt('Role', role)};
    });
}
