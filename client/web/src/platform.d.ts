// What the package uses of its platforms, and TypeScript's own declarations lack.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
    constructor(format: 'gzip');
}

declare module 'ws' {
    export default class NodeWebSocket extends WebSocket {
        constructor(url: string, options: {perMessageDeflate: boolean, closeTimeout: number});
        on(event: 'ping', listener: () => void): this;
    }
}
