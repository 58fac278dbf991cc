// The package in Node. Version 20 has no WebSocket, and that of later ones hides the server's pings.
import NodeWebSocket from 'ws';
import {checkObject} from './arguments.js';
import {createClient as create} from './index.js';

export * from './index.js';

class Socket extends NodeWebSocket {
    /** @type {(() => void) | null} */
    onping = null;

    /** @param {string} url */
    constructor(url) {
        // A link that is dead would otherwise keep the process alive for 30 s after it is closed.
        super(url, {perMessageDeflate: false, closeTimeout: 1000});
        this.on('ping', () => this.onping?.());
    }
}

/** @type {typeof create} */
export const createClient = async (options = {}) =>
    create({...checkObject(options, 'createClient: options'), WebSocket: options.WebSocket ?? Socket});
