// Follows a stream of server-sent events. EventSource cannot send a ticket, so this reads with fetch.
import {Disconnected, isPassing, open, Refusal, RETRY_MS, urlOf} from './client.js';
import {childOf, pause, whenVisible} from './waiting.js';

// The server sends a comment every 15 s.
const SILENCE_MS = 40000;

/**
 * @typedef {object} Listener
 * @property {(data: any) => void} event
 * @property {() => void} [opened] nothing from before this is sent
 * @property {(error: unknown) => void} [broken] the stream is tried again if the error is passing
 */

/**
 * Returns a function that takes a stream's text in any pieces.
 * @param {(type: string, data: string) => void} deliver
 */
export function eventParser(deliver) {
    let rest = '';
    let type = '';
    /** @type {string[]} */
    let data = [];
    return (/** @type {string} */ piece) => {
        const lines = piece.split('\n');
        lines[0] = rest + lines[0];
        rest = lines.pop() ?? '';
        for (const line of lines.map(line => line.replace(/\r$/, ''))) {
            if (line.startsWith('event:')) {
                type = line.slice('event:'.length).trim();
            } else if (line.startsWith('data:')) {
                data.push(line.slice('data:'.length));
            } else if (line === '') {
                if (data.length) {
                    deliver(type, data.join('\n'));
                }
                type = '';
                data = [];
            }
        }
    };
}

/**
 * Ends only by throwing.
 * @param {string} url
 * @param {AbortController} link
 * @param {Listener} listener
 */
async function read(url, link, listener) {
    const parse = eventParser((type, data) => {
        if (type === 'end') {
            throw new Refusal(JSON.parse(data));
        }
        listener.event(JSON.parse(data));
    });
    let silence = setTimeout(() => link.abort(), SILENCE_MS);
    try {
        const response = await open(url, {signal: link.signal});
        const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
        listener.opened?.();
        for (;;) {
            const piece = await reader?.read().catch(() => undefined);
            if (!piece || piece.done) {
                throw new Disconnected();
            }
            clearTimeout(silence);
            silence = setTimeout(() => link.abort(), SILENCE_MS);
            parse(piece.value);
        }
    } finally {
        clearTimeout(silence);
        link.abort();
    }
}

/**
 * A browser has only six connections to a host, so a hidden tab lets go of its stream until it is shown.
 * @param {string} name
 * @param {object} members
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export async function follow(name, members, signal, listener) {
    while (!signal.aborted) {
        await whenVisible(signal);
        const link = childOf(signal);
        let wasHidden = false;
        document.addEventListener('visibilitychange', () => {
            wasHidden = true;
            link.abort();
        }, {signal: link.signal});
        try {
            await read(urlOf(`stream/${name}`, members), link, listener);
        } catch (error) {
            if (signal.aborted || wasHidden) {
                continue;
            }
            listener.broken?.(error);
            const fellBehind = error instanceof Refusal && error.problem.reason === 'not_reading';
            if (!isPassing(error) && !fellBehind) {
                return;
            }
            await pause(RETRY_MS, signal);
        }
    }
}
