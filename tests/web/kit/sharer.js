// Shares a chest with the other kits, from Chromium. Usage: node sharer.js PACKAGE_FOLDER
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {resolve} from 'node:path';
import {Browser} from '../../console/browser.js';
import {until} from '../../console/processes.js';
import {servePages} from './pages.js';

// Runs in the page.
async function share(url, ticket) {
    const client = await (await import('/src/index.js')).createClient();
    let readies = 0;
    client.on('connected', () => {
        readies++;
        console.log('> ready');
    });
    await client.connect(url, ticket);
    for (let moves = 0, lateMoves = 0; lateMoves < 30;) {
        const {state, trouble, chests: [chest]} = client.getSnapshot();
        if (state === 'connecting') {
            await new Promise(resolve => setTimeout(resolve, 20));
        } else if (state !== 'ready') {
            throw new Error(trouble.message);
        } else if (!chest) {
            await client.open('box');
        } else {
            const takes = ++moves % 3 === 0;
            const inChest = {inventory: chest.handle, index: 0};
            const {ok, reason} = await (takes ? client.moveSome(inChest, 0, 1) : client.moveSome(0, inChest, 1));
            console.log(!ok ? `> refused ${reason}` : takes ? '> took' : '> gave');
            lateMoves += Number(ok && readies > 1);
        }
    }
    console.log(`> holds ${client.getSnapshot().own.containers.main.slots[0].confirmed.count}`);
    await client.disconnect();
}

const pages = await servePages(resolve(process.argv[2]));
process.env.HOME = mkdtempSync(`${tmpdir()}/sharer-`);
process.chdir(process.env.HOME);
process.on('exit', () => rmSync(process.env.HOME, {recursive: true, force: true, maxRetries: 10}));
const browser = new Browser();
// A Chromium that was killed would still be writing to that folder.
process.removeAllListeners('SIGTERM').once('SIGTERM', () => browser.close());
const tab = await browser.open(pages);
tab.onEvent = (method, params) => method === 'Runtime.consoleAPICalled' && console.log(params.args[0].value);
await until('the page', () => tab.run(() => location.host).catch(() => ''));
await tab.run(share, process.env.COFFER_SOCKET, process.env.COFFER_TICKET);
await browser.close();
