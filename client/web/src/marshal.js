// Calls the functions of coffer.h by the tables in generated/abi.js. In WebAssembly a struct goes in
// as a pointer to a copy, and comes out through a pointer that goes first.
import {CONVERTERS, checkArray, checkBoolean, checkInteger, checkObject, checkText} from './arguments.js';
import {ENUMS, FUNCTIONS, STRUCTS} from './generated/abi.js';
import {stringifyJson} from './json.js';
import {bitsOfVerbs} from './verbs.js';

/** @typedef {import('./generated/raw.js').Structs} Structs */
/** @typedef {number | bigint} Word */

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', {ignoreBOM: true}); // which keeps one
const ENUM_NAMES = Object.fromEntries(Object.entries(ENUMS).map(([kind, values]) =>
    [kind, new Map(Object.entries(values).map(([name, value]) => [value, name]))]));

export class Marshal {
    #exports;
    #memory;
    #cachedView;
    #client = 0;
    /** @type {number[]} */
    #scratch = [];

    /** @param {Record<string, any>} exports Those of an instance, in which it makes a client. */
    constructor(exports) {
        this.#exports = exports;
        this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.#cachedView = new DataView(this.#memory.buffer);
        /** The functions by name. Those that take a client get this one. */
        this.c = /** @type {import('./generated/raw.js').Functions} */ (/** @type {unknown} */ (
            Object.fromEntries(Object.keys(FUNCTIONS).map(name =>
                [name, (/** @type {unknown[]} */ ...values) => this.callAll([[name, values]])]))));
        this.#client = this.c.create();
    }

    /** @returns {{ms: number, isRunning: boolean}} From wasm/host.c. */
    toldClock() {
        const {toldClockMs, isClockRunning} = this.#exports;
        return {ms: toldClockMs(this.#client), isRunning: isClockRunning(this.#client) !== 0};
    }

    /**
     * Makes the calls in order, and returns the last one's result. If any argument is bad it makes none,
     * so that no option is left behind for the next request.
     * @param {import('./arguments.js').Call[]} calls
     */
    callAll(calls) {
        return this.withScratch(() => this.prepareAll(calls)());
    }

    /**
     * Checks and copies the arguments now, and returns what makes the calls, within the same `withScratch`.
     * @param {import('./arguments.js').Call[]} calls
     */
    prepareAll(calls) {
        const prepared = calls.map(([name, values]) => this.#prepare(name, values));
        return () => prepared.map(call => call()).at(-1);
    }

    /**
     * Frees all that `work` allocates, when it ends.
     * @template T
     * @param {() => T} work
     */
    withScratch(work) {
        const start = this.#scratch.length;
        try {
            return work();
        } finally {
            while (this.#scratch.length > start) {
                this.#exports.free(this.#scratch.pop());
            }
        }
    }

    /**
     * Zeroed bytes, within `withScratch` or a call from the library.
     * @param {number} size
     */
    allocate(size) {
        const address = this.#exports.calloc(Math.max(size, 1), 1) >>> 0;
        if (!address) {
            throw new RangeError('WebAssembly has run out of memory');
        }
        this.#scratch.push(address);
        return address;
    }

    /**
     * A view, which is good until the next call.
     * @param {number} address
     * @param {number} size
     */
    bytesAt(address, size) {
        return new Uint8Array(this.#memory.buffer, address >>> 0, size);
    }

    /** @param {number} address */
    textAt(address) {
        const rest = new Uint8Array(this.#memory.buffer, address >>> 0);
        return decoder.decode(rest.subarray(0, rest.indexOf(0)));
    }

    /**
     * Allocates a copy, with a NUL behind it.
     * @param {Uint8Array} bytes
     */
    copyIn(bytes) {
        const address = this.allocate(bytes.length + 1);
        this.bytesAt(address, bytes.length).set(bytes);
        return address;
    }

    /**
     * @template {keyof Structs} Kind
     * @param {Kind} kind
     * @param {number} address
     * @returns {Structs[Kind]}
     */
    structAt(kind, address) {
        return this.valueAt(kind, address);
    }

    /**
     * Gives a function room to write so many structs, and returns those that it has written.
     * @template {keyof Structs} Kind
     * @param {Kind} kind
     * @param {number} room
     * @param {(address: number, room: number) => number} fill Returns their number.
     */
    structsFrom(kind, room, fill) {
        const [size] = STRUCTS[kind];
        return this.withScratch(() => {
            const address = this.allocate(size * room);
            return Array.from({length: fill(address, room)}, (_, i) => this.structAt(kind, address + i * size));
        });
    }

    /**
     * @param {string} kind
     * @param {number} address
     * @returns {any}
     */
    valueAt(kind, address) {
        if (kind in STRUCTS) {
            /** @type {Record<string, any>} */
            const fields = {};
            for (const [name, fieldKind, offset] of STRUCTS[kind][1]) {
                fields[name] = this.valueAt(fieldKind, address + offset);
            }
            if (kind === 'Owner') {
                return fields.name === null ? null : {[fields.kind]: fields.name};
            }
            return fields;
        }
        if (kind === 'int64') {
            return this.#fromWord(kind, this.#view().getBigInt64(address, true));
        }
        return this.#fromWord(kind, kind === 'bool' ? this.#view().getUint8(address) :
            this.#view().getUint32(address, true));
    }

    /**
     * @param {string} kind
     * @param {number} address
     * @param {unknown} value A struct's is its very fields.
     * @param {string} what Names it in an error.
     */
    store(kind, address, value, what) {
        if (kind in STRUCTS) {
            const fields = checkObject(value, what);
            for (const [name, fieldKind, offset] of STRUCTS[kind][1]) {
                this.store(fieldKind, address + offset, fields[name], `${what}.${name}`);
            }
            return;
        }
        const word = this.#toWord(kind, value, what); // first, since it may move the memory
        if (typeof word === 'bigint') {
            this.#view().setBigInt64(address, word, true);
        } else if (kind === 'bool') {
            this.#view().setUint8(address, word);
        } else {
            this.#view().setUint32(address, word, true);
        }
    }

    // A memory that grows gets a new buffer.
    #view() {
        if (this.#cachedView.buffer !== this.#memory.buffer) {
            this.#cachedView = new DataView(this.#memory.buffer);
        }
        return this.#cachedView;
    }

    /**
     * @param {string} name
     * @param {unknown[]} values
     * @returns {() => unknown}
     */
    #prepare(name, values) {
        const [symbol, result, takesClient, parameters] = FUNCTIONS[name];
        const out = result in STRUCTS ? this.allocate(STRUCTS[result][0]) : 0;
        /** @type {Word[]} */
        const words = out ? [out] : [];
        if (takesClient) {
            words.push(this.#client);
        }
        parameters.forEach(([parameter, kind], i) =>
            words.push(...this.#toWords(kind, values[i], `${name}: ${parameter}`)));
        return () => {
            const word = this.#exports[symbol](...words);
            return out ? this.valueAt(result, out) : this.#fromWord(result, word);
        };
    }

    /**
     * @param {string} kind
     * @param {unknown} value
     * @param {string} what
     * @returns {Word[]}
     */
    #toWords(kind, value, what) {
        // Where null has a meaning, such as an empty slot, a failed look-up must not pass for it.
        if (value === undefined) {
            throw new TypeError(`${what} is missing`);
        }
        if (kind in STRUCTS) {
            return [this.#copyStructs(kind, [value], what)];
        }
        if (kind.endsWith('[]')) {
            const values = checkArray(value, what);
            return [this.#copyStructs(kind.slice(0, -2), values, what), values.length];
        }
        if (kind === 'json' || kind === 'sized json') {
            const text = typeof value === 'string' ? checkText(value, what) : stringifyJson(value, what);
            const bytes = encoder.encode(text);
            return kind === 'json' ? [this.copyIn(bytes)] : [this.copyIn(bytes), bytes.length];
        }
        if (kind === 'bytes') {
            if (!(value instanceof Uint8Array) && typeof value !== 'string') {
                throw new TypeError(`${what} must be a Uint8Array or a string`);
            }
            const bytes = typeof value === 'string' ? encoder.encode(checkText(value, what)) : value;
            return [this.copyIn(bytes), bytes.length];
        }
        return [this.#toWord(kind, value, what)];
    }

    /**
     * @param {string} kind
     * @param {unknown[]} values
     * @param {string} what
     */
    #copyStructs(kind, values, what) {
        const [size] = STRUCTS[kind];
        const address = this.allocate(size * values.length);
        for (const [i, value] of values.entries()) {
            this.store(kind, address + i * size, CONVERTERS[kind]?.(value, what) ?? value, what);
        }
        return address;
    }

    /**
     * @param {string} kind
     * @param {unknown} value
     * @param {string} what
     * @returns {Word}
     */
    #toWord(kind, value, what) {
        switch (kind) {
        case 'int64':
            return checkInteger(value, what);
        case 'verbs':
            return BigInt(bitsOfVerbs(value, what));
        case 'bool':
            return Number(checkBoolean(value, what));
        case 'size':
        case 'address':
            return /** @type {number} */ (value); // only the package's own code gives these
        case 'text?':
            return value === null || value === undefined ? 0 : this.#toWord('text', value, what);
        case 'text':
            return this.copyIn(encoder.encode(checkText(value, what)));
        default:
            if (typeof value !== 'string' || !Object.hasOwn(ENUMS[kind], value)) {
                throw new TypeError(`${what} must be one of: ${Object.keys(ENUMS[kind]).join(', ')}`);
            }
            return ENUMS[kind][value];
        }
    }

    /**
     * @param {string} kind
     * @param {Word} word
     */
    #fromWord(kind, word) {
        const number = Number(word);
        switch (kind) {
        case 'void':
            return undefined;
        case 'int64':
            return Number.isSafeInteger(number) ? number : word;
        case 'double':
            return number;
        case 'bool':
            return number !== 0;
        case 'size':
        case 'address':
            return number >>> 0;
        case 'text?':
            return number ? this.textAt(number) : null;
        default:
            return ENUM_NAMES[kind].get(number) ?? 'unknown';
        }
    }
}
