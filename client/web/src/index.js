// The package, for any platform that has a WebSocket of its own.
import {checkBoolean, checkObject} from './arguments.js';
import {Client} from './client.js';
import {CHANGES_ONLY, MERGED} from './generated/abi.js';
import {instantiate} from './instance.js';
import {Link} from './link.js';

export {CofferError} from './error.js';
export {OWN} from './generated/abi.js';
export {devSecret, makeTicket, readTicket} from './tickets.js';

const TIMEOUT_MS_MAX = 3600000;

/**
 * Makes a client that is offline.
 * @param {import('./model.js').ClientOptions} [options]
 */
export async function createClient(options = {}) {
    checkObject(options, 'createClient: options', ['timeoutMs', 'merged', 'changesOnly', 'quietFrames', 'WebSocket']);
    const {timeoutMs = 5000, merged = false, changesOnly = false, quietFrames = 0} = options;
    if (!(timeoutMs >= 1 && timeoutMs <= TIMEOUT_MS_MAX)) {
        throw new TypeError(`createClient: timeoutMs must be from 1 to ${TIMEOUT_MS_MAX}`);
    }
    const link = new Link(options.WebSocket ?? WebSocket);
    const marshal = await instantiate(link);
    marshal.c.setTimeout(timeoutMs);
    marshal.c.setUpdates((checkBoolean(merged, 'createClient: merged') ? MERGED : 0) |
        (checkBoolean(changesOnly, 'createClient: changesOnly') ? CHANGES_ONLY : 0));
    marshal.c.setQuietFrames(quietFrames);
    return new Client(marshal, link, Number(timeoutMs));
}
