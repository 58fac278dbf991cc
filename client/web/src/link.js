// The library's transport: one WebSocket at a time, whose events wait until the library asks.
import {Clock} from './clock.js';
import {ENUMS} from './generated/abi.js';

/** @typedef {{type: import('./generated/raw.js').LinkEventType, reason?: number, message?: Uint8Array}} LinkEvent */

const OPEN = 1;
const FIRST_REASON_CODE = 4000;
const LAST_WORDS_MS = 500;

export class Link {
    clock = new Clock();
    /** When the server was last heard, on that clock. */
    heardMs = 0;
    /** Is called when there is an event to take. */
    onEvent = () => {};
    /** Settles once the last link that was hung up has had time to deliver what it was given. */
    drained = Promise.resolve();

    #Socket;
    /** @type {WebSocket | null} */
    #socket = null;
    /** @type {LinkEvent[]} */
    #events = [];
    #hasJustSent = false;

    /** @param {new (url: string) => object} Socket */
    constructor(Socket) {
        this.#Socket = Socket;
    }

    /** @param {string} url */
    dial(url) {
        try {
            this.#socket = /** @type {WebSocket} */ (new this.#Socket(url));
        } catch {
            // Such as ws:// on a page that came over HTTPS. The poll that dials also takes this.
            this.#events.push({type: 'closed', reason: ENUMS.Reason.bad_address});
            return;
        }
        Object.assign(this.#socket, {
            binaryType: 'arraybuffer',
            onopen: () => this.#report({type: 'opened'}),
            onmessage: (/** @type {MessageEvent} */ {data}) => {
                this.#hear();
                this.#report(typeof data === 'string' ? {type: 'closed', reason: ENUMS.Reason.bad_message} :
                    {type: 'message', message: new Uint8Array(data)});
            },
            onping: () => this.#hear(), // only node.js has it
            onerror: () => {}, // a close follows
            onclose: (/** @type {CloseEvent} */ {code}) =>
                this.#report({type: 'closed', reason: Math.max(code - FIRST_REASON_CODE, 0)}),
        });
    }

    /** @param {Uint8Array} message */
    send(message) {
        if (this.#socket?.readyState === OPEN) {
            this.#socket.send(message);
            this.#hasJustSent = true;
        }
    }

    nextEvent() {
        this.#hasJustSent = false;
        return this.#events.shift();
    }

    hangUp() {
        const socket = this.#socket;
        this.#socket = null;
        this.#events = [];
        if (!socket) {
            return;
        }
        Object.assign(socket, {onopen: null, onmessage: null, onping: null, onclose: null});
        if (!this.#hasJustSent) {
            socket.close();
            return;
        }
        // The server drops what still waits for its turn when a link closes. So a link whose last words
        // may be a logout is left for the server to close.
        this.#hasJustSent = false;
        this.drained = new Promise(resolve => {
            const close = () => {
                clearTimeout(timer);
                socket.close();
                resolve();
            };
            const timer = setTimeout(close, LAST_WORDS_MS);
            socket.onclose = close;
        });
    }

    #hear() {
        this.heardMs = this.clock.now();
    }

    /** @param {LinkEvent} event */
    #report(event) {
        this.#events.push(event);
        this.onEvent();
    }
}
