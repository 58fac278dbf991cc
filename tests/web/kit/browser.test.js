// The package in Chromium, against a real server: the example page, a bundled React page, and tabs that are
// held back. SCREENSHOT names a file for a picture of the example.
import assert from 'node:assert/strict';
import {readFileSync, writeFileSync} from 'node:fs';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {buildSync} from 'esbuild';
import {Browser} from '../../console/browser.js';
import {servePages} from './pages.js';
import {Stage, until} from './stage.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const PACKAGE = '/node_modules/coffer-client';

const pages = await servePages(HERE);
const stage = new Stage(JSON.parse(readFileSync(`${process.env.ROOT}/server/sample/catalog.json`)));
const browser = new Browser();
after(() => browser.close());

async function open(context, path) {
    context.after(() => browser.closeTabs());
    const tab = await browser.open(pages + path);
    await until('the page', () => tab.run(() => location.host && document.readyState === 'complete').catch(() => {}));
    return tab;
}

/** A tab with nothing but `window.client`, which has yet to log in. */
async function openBare(context) {
    const tab = await open(context, '/');
    await tab.run(async entry => {
        window.client = await (await import(entry)).createClient();
    }, `${PACKAGE}/src/index.js`);
    return tab;
}

const woodIn = tab => tab.run(() => window.client.getSnapshot().own.totals.wood);

test('the example page plays with the mouse, through a kill of the server', async context => {
    const stock = {wood: 20, iron_ingot: 7, stick: 3, gold: 1250, potion: 4, helmet: 1};
    for (const [item, count] of Object.entries(stock)) {
        await stage.must('add', {player: 'alice', item, count});
    }
    await stage.must('create_chest', {chest: 'box', slots: 10, is_public: true});
    const tab = await open(context, `${PACKAGE}/example/index.html`);
    await tab.fill('#server', stage.socket);
    await tab.fill('#ticket', 'wrong');
    await tab.click('button', 'Play');
    await tab.sees('#status', 'ticket');
    await tab.fill('#ticket', '');
    await tab.send('Input.insertText', {text: stage.ticket('alice', 'player')});
    await tab.click('button', 'Play');

    await tab.click('#own .slot', 'main 0: 20 Wood');
    await tab.sees('#held', 'Wood');
    await tab.click('#own .slot', 'main 12: empty', {button: 'right'});
    await tab.click('#own .slot', 'main 10: empty');
    await tab.sees('#own .slot:not(.predicted)', 'main 10: 19 Wood');
    await tab.click('#own .slot', 'Helmet');
    await tab.click('#own .slot', 'equipment head: empty');
    await tab.click('#recipes button', 'Iron Sword');
    await tab.click('#open', 'Open');
    await tab.sees('#chest .slot');
    await tab.click('#own .slot', '1250 Gold', {modifiers: 8}); // Shift
    await tab.sees('#chest .slot:not(.predicted)', 'main 0: 1250 Gold');
    await tab.sees('#own .slot:not(.predicted)', 'equipment head: 1 Iron Helmet');
    if (process.env.SCREENSHOT) {
        await tab.screenshot(process.env.SCREENSHOT);
    }
    assert.deepEqual(tab.complaints, []);

    await stage.stop('SIGKILL');
    await tab.sees('#status', 'Connecting');
    await tab.click('#recipes button', 'Plank');
    await tab.sees('#own .predicted', '4 Plank');
    await stage.start();
    await tab.sees('#own .slot:not(.predicted)', '4 Plank');
    await tab.fill('#chest-name', '<b>nowhere');
    await tab.click('#open', 'Open');
    await tab.sees('#notice', 'no right');
    const items = ['wood', 'plank', 'sword', 'gold'];
    const saved = await Promise.all(items.map(item => stage.count({player: 'alice'}, item)));
    assert.deepEqual([...saved, await stage.count({chest: 'box'}, 'gold')], [19, 4, 1, 0, 1250]);
});

test('bundled with React, a click draws only the slot that has changed', async context => {
    const {metafile} = buildSync({
        entryPoints: [`${HERE}react_page.js`], outfile: `${HERE}bundle.js`, bundle: true, format: 'esm', metafile: true,
    });
    assert.ok(!Object.keys(metafile.inputs).some(file => file.includes('node_modules/ws/')));
    writeFileSync(`${HERE}react.html`,
        '<link rel="icon" href="data:,"><script type="module" src="bundle.js"></script>');
    await stage.must('add', {player: 'reactor', item: 'wood', count: 120});
    const tab = await open(context, `/react.html?server=${stage.socket}&ticket=${stage.ticket('reactor', 'player')}`);
    await tab.sees('button', '1: 21;');
    await tab.run(() => window.drawn.clear());
    await tab.click('button', '1: 21;');
    await tab.seesNo('button', '1: 21;');
    assert.deepEqual(await tab.run(() => [...window.drawn]), [1]);
    assert.deepEqual(tab.complaints.filter(text => !text.includes('React DevTools')), []);
});

test('a tab logs in and plays with no timer and no frame, and resumes on timers a minute late', async context => {
    const tab = await openBare(context);
    await tab.run(() => {
        const timers = new Map();
        let lastId = 0;
        let now = performance.now();
        performance.now = () => now;
        window.setInterval = window.requestAnimationFrame = null;
        window.setTimeout = task => timers.set(++lastId, task) && lastId;
        window.clearTimeout = id => timers.delete(id);
        window.passMinute = () => {
            now += 60000;
            [...timers].forEach(([id, task]) => timers.delete(id) && task());
        };
    });
    await stage.must('add', {player: 'hider', item: 'wood', count: 5});
    // A whole minute in the middle of the first login is not the server's fault.
    await tab.run(async (url, ticket) => {
        const login = window.client.connect(url, ticket);
        await null;
        window.passMinute();
        await login;
        await window.client.craft('planks');
    }, stage.socket, stage.ticket('hider', 'player'));
    await stage.must('add', {player: 'hider', item: 'wood', count: 10});
    await until('the gift', async () => await woodIn(tab) === 14);

    await stage.stop('SIGKILL');
    await stage.start();
    await until('the loss', () => tab.run(() => window.client.getSnapshot().state === 'connecting'));
    assert.ok(await tab.run(async () => {
        const answer = window.client.craft('planks');
        window.passMinute();
        return (await answer).ok;
    }));
    assert.equal(await woodIn(tab), 13);
});

test('a frozen tab catches up on waking, and its request has run once', async context => {
    const tab = await openBare(context);
    await stage.must('add', {player: 'sleeper', item: 'wood', count: 5});
    await tab.run((url, ticket) => window.client.connect(url, ticket), stage.socket, stage.ticket('sleeper', 'player'));
    stage.server.kill('SIGSTOP');
    await tab.run(() => {
        window.answer = window.client.craft('planks');
        document.addEventListener('resume', () => {
            window.pendingOnWaking = window.client.getSnapshot().pending;
        });
    });
    await tab.send('Page.setWebLifecycleState', {state: 'frozen'});
    stage.server.kill('SIGCONT');
    await stage.must('add', {player: 'sleeper', item: 'wood', count: 10});
    await stage.stop('SIGKILL');
    await stage.start();
    await stage.must('add', {player: 'sleeper', item: 'wood', count: 20});

    await tab.send('Page.setWebLifecycleState', {state: 'active'});
    assert.deepEqual(await tab.run(async () => [(await window.answer).ok, window.pendingOnWaking, document.hidden]),
        [true, 1, true]);
    await until('the gifts', async () => await woodIn(tab) === 34);
    assert.equal(await stage.count({player: 'sleeper'}, 'plank'), 4);
});
