// What goes by the world clock, and the terms of rights.
import assert from 'node:assert/strict';
import {until} from './processes.js';
import {MARKUP} from './world.js';

// Runs in the page. How full each bar is, from 0 to 1.
function sharesOf(selector) {
    return [...document.querySelectorAll(selector)].map(bar => Number(bar.style.getPropertyValue('--share')));
}

// Runs in the page. Only the page's time passes, so what follows cannot have come from the server.
function skip(seconds) {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 1000 * seconds;
}

/** Waits until the bars are about that full. The clock runs on during a job. */
function seesBars(tab, selector, wanted) {
    return until(`${selector} at ${wanted}`, async () => {
        const shares = await tab.run(sharesOf, selector);
        return shares.length === wanted.length && shares.every((share, i) => Math.abs(share - wanted[i]) < 0.1);
    });
}

export const LIVING_JOBS = {
    async 'a furnace and a queue show their progress'({world, signIn}) {
        await world.play(`
            game ensure @oven furnace
            game add @oven ore 2
            game layout wes tiny
            game add wes red_herb 2
            game add wes ring 1
            game add zoe red_herb 1
            zoe connect
            zoe craft grind 1
            wes connect
            wes craft grind 1`);
        const tab = await signIn('game', 'chests/oven');
        await tab.sees('.card', 'Furnace idle');
        const serverClock = async () => (await world.must('inspect', {chest: 'oven'})).clock_ms;
        const before = await serverClock();
        await world.must('add', {chest: 'oven', item: 'coal', count: 1});
        await tab.sees('.order', '1 Iron Ingot takes 1,000 s done in');
        const inPage = await tab.run(async () => (await import('/console/api/clock.js')).worldNow());
        assert.ok(before <= inPage && inPage < await serverClock() + 1000, `the page's clock is ${inPage}`);
        await seesBars(tab, '.order .share', [0]);
        await tab.run(skip, 500);
        await seesBars(tab, '.order .share', [0.5]);

        await world.play(`
            game add vera green_herb 4
            game add vera red_herb 2
            game add vera sword 1
            vera connect
            vera craft brew 2
            vera craft brew 1
            game add vera green_herb 1`);
        await tab.go(`${world.url}/#/players/vera`);
        await tab.sees('.order', `Brew ${MARKUP} × 2 ` +
            '2 of any herb 1 Healing Potion with 1 of any weapon takes 1,000 s next in');
        await tab.sees('.order', 'begins in');
        assert.deepEqual((await tab.names('.shelf header')).filter(title => /@|overflow|Held/.test(title)),
            ['Held for crafting out of reach 3 stacks']);
        await tab.click('.held .slot', 'Green Herb, held');
        await tab.sees('.facts', 'held for crafting');
        await tab.seesNo('#remove-stack');
        await tab.run(skip, 500);
        await seesBars(tab, '.order .share', [0.5, 0]);
        await tab.click('button', 'Remove');
        await tab.press(...'gree', 'Enter');
        await tab.sees('.plan', 'That leaves 0 of 1.');

        await tab.go(`${world.url}/#/players/wes`);
        await tab.sees('.order', 'waits for room');
        await tab.go(`${world.url}/#/players/zoe`);
        await tab.sees('.records tr', 'Crafting');
    },

    async 'food, letters and stocks show the time that they have left'({world, signIn}) {
        await world.play(`
            game ensure @fridge fridge
            game set @fridge main:0 meat 1
            game set @fridge freezer:0 meat 2
            game add xia meat 3
            game add yves gold 1
            game add yves snow 1
            game allow flag mail yves
            yves connect
            yves mail xia 0`);
        await world.must('mail_new', {player: 'xia', item: 'gold', count: 1, seconds: 10 * 86400 + 15000});
        const tab = await signIn('viewer', 'players/xia');
        await seesBars(tab, '.freshness', [1]);
        await tab.sees('.letter', 'Expires in 10 days');
        await tab.click('.slot', 'Raw Meat');
        await tab.sees('.facts', 'Turns into Rotten Meat');
        await tab.run(skip, 30000);
        await seesBars(tab, '.freshness', [0.5]);
        await tab.sees('.letter', 'Expires in 9 days');

        await tab.go(`${world.url}/#/chests/fridge?stack=main:0`);
        await tab.sees('.facts', 'Keeps 10 times as long here');
        await tab.run(skip, 300000);
        await seesBars(tab, '.freshness', [0.5, 1]);
        await tab.click('.slot', '2 Raw Meat');
        await tab.sees('.facts', 'Freshness 100% Spoils not while it is here');

        await world.must('restock', {shop: 'smith', item: 'sword', stock: 2});
        await tab.go(`${world.url}/#/catalog?list=shops&open=smith`);
        await tab.sees('.sells li', 'Iron Sword 30 Gold 2 left restocks in 11 days');
        assert.deepEqual(await tab.names('.buys li'), ['Iron Ore 2 Gold none left']);
        await tab.go(`${world.url}/#/players/yves`);
        await tab.sees('.records tr', 'Spoiling');
        await tab.sees('.letter', 'Returned');
        await tab.sees('.records tr', 'Letter return');
    },

    async 'a guild’s chest shows the terms of its rights, and a player their groups'({world, signIn}) {
        await world.play('game ensure @bank guild_bank\ngame allow @bank group officers');
        const tab = await signIn('viewer', 'chests/bank');
        await tab.sees('.rights li', 'group officers no end anything');
        await world.inBatches([
            {request: 'join_group', player: 'yan', group: MARKUP, seconds: 7500},
            {request: 'allow', chest: 'bank', player: 'yan', verbs: ['view'], container: 'vault', seconds: 7500},
            {request: 'allow_group', chest: 'bank', group: MARKUP, verbs: ['deposit', 'withdraw'],
                container: 'common', quota: 20, period: 86400},
        ]);
        await tab.sees('.rights li', `group ${MARKUP} no end view, deposit, withdraw in common withdraws 20 per 1 day`);
        await tab.sees('.rights li', 'yan 2 h left view in vault');
        await tab.click('.rights a', 'yan');
        await tab.sees('.rights li', `group ${MARKUP} 2 h left`);
        await world.must('leave_group', {player: 'yan', group: MARKUP});
        await tab.sees('.card', 'No groups, banks or flags.');
    },
};
