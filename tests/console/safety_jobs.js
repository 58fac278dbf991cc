// Tickets, players' text, and other sites' pages.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {until} from './processes.js';
import {CONFIRM} from './support_jobs.js';
import {MARKUP} from './world.js';

const NAMES = [MARKUP, '..', 'a/b#c?d=%2e&e+f g', '100%', 'ann\u202egnp.exe', 'W'.repeat(64), 'مرحبا 1'];

// Runs in the other site's page. It even has a ticket, and must get nowhere with it.
async function useApi(url, ticket) {
    const body = JSON.stringify({player: 'victim', item: 'gold', count: 1});
    const outcome = promise => promise.then(response => response.type, () => 'blocked');
    const headers = {Authorization: `Bearer ${ticket}`, 'Content-Type': 'application/json'};
    await outcome(fetch(`${url}/v1/add`, {method: 'POST', body, headers, mode: 'no-cors', credentials: 'include'}));
    return Promise.all([
        outcome(fetch(`${url}/v1/add`, {method: 'POST', body, headers})),
        outcome(fetch(`${url}/v1/players`, {headers})),
    ]);
}

export const SAFETY_JOBS = {
    async 'a ticket stays in its tab, and ends'({world, browser, signIn, expectComplaint}) {
        const tab = await signIn('viewer', 'chests');
        const {entries} = await tab.send('Page.getNavigationHistory');
        assert.deepEqual(entries.filter(entry => entry.url.includes('ticket')), []);
        assert.deepEqual(await tab.run(() => [document.cookie, localStorage.length]), ['', 0]);
        await tab.click('button', 'Sign out');
        await tab.sees('.sign-in', 'coffer ticket');
        assert.equal(await tab.run(() => sessionStorage.length), 0);

        expectComplaint(/40[13] /);
        for (const [ticket, explanation] of [
            ['not a ticket ✓', 'not a ticket for this server'],
            [`${world.gameTicket.slice(0, -8)}AAAAAAAA`, 'not signed with this server’s secret'],
            [world.ticket('ann', 'player'), 'role cannot use the console'],
        ]) {
            await tab.sees('#ticket:focus');
            await tab.send('Input.insertText', {text: ticket});
            await tab.press('Enter');
            await tab.sees('[role=alert]', explanation);
        }

        const brief = await browser.open(`${world.url}/#ticket=${world.ticket('brief', 'viewer', 2)}`);
        await brief.sees('[role=alert]', 'Your ticket has expired');
        await brief.go(world.link('later', 'viewer'));
        await brief.sees('.who', 'later viewer');
        assert.equal(await brief.run(() => location.hash), '#/');
    },

    async 'hostile names stay text'({world, signIn}) {
        const tab = await signIn('game');
        await tab.resize(400, 800);
        const isContained = () => tab.run(() =>
            !document.querySelector('main img') && document.documentElement.scrollWidth <= innerWidth &&
            !document.body.innerText.includes('\u202e'));
        for (const [i, player] of NAMES.entries()) {
            await world.must('add', {player, item: 'ring', count: 1, data: {[MARKUP]: player}, why: MARKUP});
            await world.must('mail_new', {player, item: 'gold', count: 1 + i, text: player});
            const shown = player.replace('\u202e', '‹U+202E›');
            await tab.go(`${world.url}/#/players?prefix=${encodeURIComponent(player)}`);
            await tab.click('.tiles a', shown);
            await tab.sees('h1', shown);
            await tab.sees('.letter', `${shown} ${1 + i} Gold`);
            await tab.click('.slot', 'Gold Ring');
            await tab.sees('.data', MARKUP);
            await tab.sees('.records q', MARKUP);
            assert.ok(await isContained(), shown);
        }
        await tab.go(`${world.url}/#/players/..`);
        await tab.reload();
        await tab.click('button', 'Grant');
        await tab.press(...'ore', 'Tab');
        await tab.click(CONFIRM);
        await tab.sees('.toast', 'Granted 1 Iron Ore to ...');
        assert.equal(await world.count({player: '..'}, 'ore'), 1);
        await tab.click('nav a', 'History');
        await tab.sees('.records a', 'W'.repeat(64));
        assert.ok(await isContained());
    },

    async 'another origin can neither frame the console nor use the API'({world, browser, signIn, expectComplaint}) {
        await signIn('game');
        const site = createServer((_, response) => response.writeHead(200, {'Content-Type': 'text/html'})
            .end(`<iframe src="${world.link('framed', 'game')}" onload="document.title='loaded'"></iframe>`));
        await once(site.listen(0, '127.0.0.1').unref(), 'listening');
        const tab = await browser.open(`http://127.0.0.1:${site.address().port}/`);
        await until('the frame', () => tab.run(() => document.title === 'loaded'));
        await until('the refusal to frame', () => tab.complaints.some(text => /frame-ancestors/.test(text)));
        assert.deepEqual(tab.requests.filter(request => request.url.includes('/console/')), []);

        expectComplaint(/frame-ancestors|CORS|Failed to load resource/);
        assert.deepEqual(await tab.run(useApi, world.url, world.gameTicket), ['blocked', 'blocked']);
        assert.equal((await world.ask('inspect', {player: 'victim'})).reason, 'no_such_player');
        site.close();
    },
};
