// Stands in for the server, behind a WebSocket class of its own. Its cryptography is Node's, not the package's.
import assert from 'node:assert/strict';
import {createCipheriv, createHmac} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {until} from '../../console/processes.js';

const TAG_BYTES = 16;
const HEAD_BYTES = 6;
const SCHEMA = readFileSync(`${process.env.ROOT}/proto/schema.def`, 'utf8');
const SECTIONS = new Map([...SCHEMA.matchAll(/^(SECTION|REQUEST)\((\d+), \w+, \w+, (\w+)/gm)]
    .map(([, row, number, name]) => [Number(number), {name, isOperation: row === 'REQUEST'}]));

const hmac = (key, ...parts) => parts.reduce((mac, part) => mac.update(part), createHmac('sha256', key)).digest();

/** One sender's keys and counter. */
class Direction {
    #counter = Buffer.alloc(16);

    constructor(key, sender) {
        this.cipherKey = hmac(key, `${sender} cipher`).subarray(0, 16);
        this.tagKey = hmac(key, `${sender} tag`);
    }

    cipher(bytes) {
        return createCipheriv('aes-128-ctr', this.cipherKey, this.#counter).update(bytes);
    }

    nextTag(body) {
        const tag = hmac(this.tagKey, this.#counter.subarray(0, 8), body).subarray(0, TAG_BYTES);
        this.#counter.writeUInt32LE(this.#counter.readUInt32LE() + 1);
        return tag;
    }
}

function describe(sections) {
    const lines = [];
    for (let at = 0, sequence = 0n; at < sections.length;) {
        const {name, isOperation} = SECTIONS.get(sections.readUInt16LE(at));
        const fields = sections.subarray(at + HEAD_BYTES, at + HEAD_BYTES + sections.readUInt32LE(at + 2));
        at += HEAD_BYTES + fields.length;
        if (name === 'login') {
            lines.push(`login ${fields.subarray(34, 50).some(Boolean) ? 'resume' : 'new'}`);
        } else if (name === 'fetch') {
            lines.push(`fetch ${fields.readUInt32LE(8)}`);
        } else if (name === 'request') {
            sequence = fields.readBigUInt64LE();
        } else {
            lines.push(isOperation ? `request ${sequence} ${name}` : name);
        }
    }
    return lines;
}

export class StandIn {
    /** What the client has sent, in the suite's words. */
    sends = [];
    #signature;
    #socket = null;
    #challenge;
    #keys;

    constructor(ticket) {
        this.#signature = Buffer.from(ticket.split('.')[2], 'base64url');
        const standIn = this;
        this.WebSocket = class {
            readyState = 0;
            send = message => standIn.#take(Buffer.from(message));

            constructor() {
                standIn.#socket = this;
            }

            close() {
                this.readyState = 3;
            }
        };
    }

    get isOpen() {
        return this.#socket.readyState === 1;
    }

    async open(challenge) {
        await until('the client to dial', () => this.#socket?.readyState === 0);
        this.#challenge = challenge;
        this.#keys = null;
        this.#socket.readyState = 1;
        this.#socket.onopen();
        this.#deliver(challenge);
    }

    receive(sections, isAltered) {
        const body = this.#keys.server.cipher(sections);
        const message = Buffer.concat([body, this.#keys.server.nextTag(body)]);
        message[0] ^= isAltered ? 1 : 0;
        this.#deliver(message);
    }

    close(reason) {
        this.#socket.readyState = 3;
        this.#socket.onclose?.({code: reason === 129 ? 1006 : 4000 + reason});
    }

    #deliver(message) {
        this.#socket.onmessage({data: Uint8Array.from(message).buffer});
    }

    #take(message) {
        const body = message.subarray(0, -TAG_BYTES);
        const isLogin = !this.#keys;
        if (isLogin) {
            const key = hmac(this.#signature, 'coffer connection key', this.#challenge, body);
            this.#keys = {client: new Direction(key, 'client'), server: new Direction(key, 'server')};
        }
        this.sends.push(...describe(isLogin ? body : this.#keys.client.cipher(body)));
        assert.deepEqual(message.subarray(-TAG_BYTES), this.#keys.client.nextTag(body));
    }
}
