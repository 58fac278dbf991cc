// Starts the WebAssembly module. Each client has an instance of its own, so that its memory goes
// back when the client is collected, and nothing needs to be disposed of.
import binary from './binary.js';
import {Marshal} from './marshal.js';

const WASI_NOT_SUPPORTED = 58;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
    const packed = Uint8Array.from(atob(binary), letter => letter.charCodeAt(0));
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
    return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * The imports of wasm/host.c and shared/crypto/wasm.c, and the C library's.
 * @param {() => Marshal} marshal
 * @param {import('./link.js').Link} [link]
 */
function importsOf(marshal, link) {
    /** @type {Record<string, (...words: number[]) => unknown>} */
    const host = {
        random: (bytes, size) => crypto.getRandomValues(marshal().bytesAt(bytes, size)),
        now: () => link?.clock.now(),
        dial: (_, address) => link?.dial(marshal().textAt(address)),
        hangUp: () => link?.hangUp(),
        send: (_, bytes, size) => link?.send(marshal().bytesAt(bytes, size).slice()),
        nextEvent(event) {
            const next = link?.nextEvent();
            if (next) {
                const {type, message} = next;
                const bytes = message ? marshal().copyIn(message) : 0;
                const fields = {type, reason: 'ok', bytes, size: message?.length ?? 0};
                marshal().store('LinkEvent', event >>> 0, fields, 'the link');
            }
            return next?.reason ?? 0;
        },
    };
    /** @type {Record<string, (...words: number[]) => number>} */
    const wasi = {
        // The library writes only its last words, when an invariant is broken or the memory has run out.
        fd_write(_, parts, count) {
            const word = (/** @type {number} */ i) => marshal().valueAt('size', (parts >>> 0) + 4 * i);
            const texts = Array.from({length: count}, (_, i) =>
                new TextDecoder().decode(marshal().bytesAt(word(2 * i), word(2 * i + 1))));
            throw new Error(texts.join('').trim());
        },
        fd_seek: () => WASI_NOT_SUPPORTED,
        fd_close: () => WASI_NOT_SUPPORTED,
    };
    return {host, wasi_snapshot_preview1: wasi};
}

/** @param {import('./link.js').Link} [link] Without one, the instance's client cannot connect. */
export async function instantiate(link) {
    compiled ??= compile();
    const {exports} = await WebAssembly.instantiate(await compiled, importsOf(() => marshal, link));
    /** @type {() => void} */ (exports._initialize)();
    /** @type {Marshal} */
    const marshal = new Marshal(exports);
    return marshal;
}
