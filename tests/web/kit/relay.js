// A TCP relay on loopback, whose links can die without a word.
import {once} from 'node:events';
import {connect, createServer} from 'node:net';

export class Relay {
    dials = 0;
    #sockets = [];

    /** Returns the URL that leads through it to `url`. */
    async start(context, url) {
        const {port} = new URL(url);
        const server = createServer(near => {
            const far = connect(port, '127.0.0.1');
            near.on('error', () => {}).pipe(far).on('error', () => {}).pipe(near);
            this.#sockets.push(near, far);
            this.dials++;
        }).listen(0, '127.0.0.1');
        context.after(() => {
            server.close();
            this.#sockets.forEach(socket => socket.destroy());
        });
        await once(server, 'listening');
        return url.replace(port, server.address().port);
    }

    /** Nothing more crosses the present links, and neither end is told. */
    silence() {
        this.#sockets.forEach(socket => socket.unpipe());
    }
}
