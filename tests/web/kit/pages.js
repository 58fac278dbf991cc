// Serves a folder's files to Chromium, on a free port of loopback.
import {once} from 'node:events';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname} from 'node:path';

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css'};

/** Returns its URL. `/` is an empty page. The server does not keep the process alive. */
export async function servePages(folder) {
    const server = createServer(async (request, response) => {
        const {pathname} = new URL(request.url, 'http://127.0.0.1');
        const body = pathname === '/' ? '<link rel="icon" href="data:,">' :
            await readFile(folder + pathname).catch(() => null);
        response.writeHead(body ? 200 : 404, {'Content-Type': TYPES[extname(pathname)] ?? 'text/html'}).end(body);
    }).listen(0, '127.0.0.1').unref();
    await once(server, 'listening');
    return `http://127.0.0.1:${server.address().port}`;
}
