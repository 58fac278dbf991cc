// Lost answers, a killed server, and more tabs than connections.
import assert from 'node:assert/strict';
import {until} from './processes.js';
import {CONFIRM} from './support_jobs.js';

/** While `isOn`, each real grant reaches the server, and its answer is dropped. */
async function loseAnswers(tab) {
    const loss = {isOn: true};
    tab.onEvent = (method, {requestId, request}) => {
        if (method === 'Fetch.requestPaused') {
            const isLost = loss.isOn && !JSON.parse(request.postData).dry_run;
            // The page may have given up on it by now.
            tab.send(isLost ? 'Fetch.failRequest' : 'Fetch.continueRequest',
                {requestId, errorReason: 'ConnectionReset'}).catch(() => {});
        }
    };
    await tab.send('Fetch.enable', {patterns: [{urlPattern: '*/v1/add', requestStage: 'Response'}]});
    return loss;
}

async function grantGold(tab) {
    await tab.click('button', 'Grant');
    await tab.press(...'gold', 'Tab', '5');
    await tab.click(CONFIRM);
}

export const FAULT_JOBS = {
    async 'a grant whose answer is lost arrives once'({world, signIn, expectComplaint}) {
        const una = {player: 'una'};
        await world.must('add', {...una, item: 'ore', count: 1});
        expectComplaint(/ERR_CONNECTION_RESET/);
        const tab = await signIn('game', 'players/una');
        const loss = await loseAnswers(tab);
        await grantGold(tab);
        await tab.sees('.plan', 'No answer yet');
        loss.isOn = false;
        await tab.sees('.toast', 'it happened once');
        assert.equal(await world.count(una, 'gold'), 5);

        // The same grant again is a new one. This time the user gives up, reloads, and asks anew.
        loss.isOn = true;
        await grantGold(tab);
        await tab.sees('.plan', 'No answer yet');
        await tab.reload();
        loss.isOn = false;
        await grantGold(tab);
        await tab.sees('.toast', 'it happened once');
        assert.equal(await world.count(una, 'gold'), 10);
    },

    async 'hidden tabs let go of their streams'({world, browser, signIn}) {
        await world.must('add', {player: 'tabby', item: 'ore', count: 1});
        for (let i = 0; i < 7; i++) {
            const tab = await signIn('viewer', i === 1 ? 'history?player=tabby' : 'players/tabby');
            await tab.sees('.badge', 'live');
            await tab.sees('.records tr', '1 Iron Ore');
        }
        await world.must('add', {player: 'tabby', item: 'ore', count: 2});
        const [slots, history] = browser.tabs;
        await slots.send('Page.bringToFront');
        await slots.sees('.slot', '3 Iron Ore');
        await history.send('Page.bringToFront');
        await history.sees('.records tr', '2 Iron Ore');
    },

    async 'the views recover when a killed server is back'({world, signIn, expectComplaint}) {
        await world.must('add', {player: 'phoenix', item: 'ore', count: 1});
        expectComplaint(/net::ERR_|503 /);
        const tab = await signIn('game', 'players/phoenix');
        await tab.click('button', 'Grant');
        await tab.press(...'gold', 'Tab', '5');
        await tab.sees('.plan', '5 Gold made for phoenix');
        await world.stop('SIGKILL');
        await tab.click(CONFIRM);
        await tab.sees('.plan', 'No answer yet');
        await tab.sees('.banner', 'Disconnected');
        await tab.sees('.badge', 'reconnecting');
        await world.start();
        await tab.sees('.slot', '5 Gold');
        await tab.seesNo('.banner', 'Disconnected');
        await tab.seesNo('dialog');
        assert.equal(await world.count({player: 'phoenix'}, 'gold'), 5);

        await world.stop('SIGKILL');
        for (const view of ['Players', 'Chests', 'Economy', 'Catalog', 'Mail to all', 'History']) {
            await tab.click('nav a', view);
            await tab.sees('h1', view);
            await tab.sees('.state', 'The server does not answer');
        }
        await world.start();
        await tab.sees('.records tr', '5 Gold made for phoenix');
        await world.must('add', {player: 'phoenix', item: 'gold', count: 6});
        await until('the tail', async () => (await tab.names('.records tbody tr'))[0].includes('6 Gold'));
    },
};
