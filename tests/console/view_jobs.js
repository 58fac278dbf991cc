// What the views show.
import assert from 'node:assert/strict';
import {until} from './processes.js';
import {CONFIRM} from './support_jobs.js';
import {sampleCatalog} from './world.js';

// Runs in the page.
function sizeOf(name) {
    const slot = [...document.querySelectorAll('.slot')].find(slot => slot.title.includes(name));
    return [slot.offsetWidth, slot.offsetHeight].map(pixels => Math.round(pixels / 60));
}

export const VIEW_JOBS = {
    async 'every shape of container is drawn'({world, signIn}) {
        await world.play(`
            game layout gus survival
            game add gus shotgun 1
            game add gus small_key 1
            game set pam bags:1 herb_pouch 1
            game set pam bags/1:2 red_herb 3
            game set pam equipment:head helmet 1
            game add tom sword 3
            game layout tom tiny`);
        const tab = await signIn('game', 'players/gus');
        await tab.sees('.shelf header', 'Stash bank locked');
        await tab.sees('.slot', 'Small Key');
        assert.deepEqual(await tab.run(sizeOf, 'Shotgun'), [4, 1]);
        await world.play('gus connect\ngus move 0 13 turned -> refused\ngus move 0 4 turned');
        await until('the pistol to turn', async () => String(await tab.run(sizeOf, 'Pistol')) === '1,2');

        await tab.go(`${world.url}/#/players/tom`);
        await tab.sees('.overflow .slot', 'Iron Sword, in slot 2');

        await tab.go(`${world.url}/#/players/pam`);
        await tab.sees('.in-hand');
        await tab.sees('.slot', 'Iron Helmet, in slot head');
        await tab.sees('.shelf header', 'Herb Pouch open bag 1 / 4');
        await tab.click('.slot', '3 Red Herb');
        await tab.reload();
        await tab.sees('.facts', 'bags/1:2');
        await tab.click('button', 'Remove stack');
        await tab.click(CONFIRM);
        await tab.sees('.shelf header', 'Herb Pouch open bag 0 / 4');
    },

    async 'lists are paged, and addresses keep their filters'({world, signIn, expectComplaint}) {
        await world.inBatches(Array.from({length: 300}, (_, i) =>
            ({request: 'add', player: `page${1000 + i}`, item: 'shell', count: 1})));
        const tab = await signIn('viewer', 'players');
        await tab.fill('#search', 'page');
        await until('a page of them', async () => (await tab.names('.tiles a'))[0]?.includes('page1000'));
        await tab.click('a', 'Next');
        await tab.sees('.pager span', '44 players');
        await tab.reload();
        await tab.click('.tiles a', 'page1299');
        await tab.sees('.slot', 'Shotgun Shell');
        await tab.run(() => history.back());
        await tab.sees('.pager span', '44 players');
        await tab.run(() => history.back());
        await tab.sees('.tiles a', 'page1000');
        await tab.fill('#search', 'pagf');
        await tab.sees('.state', 'No player found');
        expectComplaint(/400 .*\/v1\/players/);
        await tab.go(`${world.url}/#/players?prefix=${'x'.repeat(65)}`);
        await tab.sees('[role=alert]', 'bad_name');

        await tab.click('nav a', 'History');
        await tab.fill('#search', 'page1007');
        await tab.fill('#item', 'shell');
        await tab.press('Enter');
        await tab.sees('.older', 'That is all: 1 record.');
        assert.equal(await tab.run(() => location.hash), '#/history?player=page1007&item=shell');
        await tab.go(`${world.url}/#/history?player=page1007&until=2020-01-01T00:00:00Z`);
        await tab.sees('.state', 'No records');
        await tab.go(`${world.url}/#/history?since=yesterday`);
        await tab.sees('.notice', 'cannot be read');
        await tab.go(`${world.url}/#/players/%`);
        await tab.sees('h1', 'Not found');
    },

    async 'a long history is read from its newest record, and a large chest to its end'({world, signIn}) {
        // Together they are several of the server's pages, and more moves than the console reads at once.
        await world.must('create_chest', {chest: 'armory', slots: 4096});
        const data = {padding: 'x'.repeat(200)};
        for (let i = 0; i < 120; i++) {
            await world.must('add', {chest: 'armory', item: 'ring', count: 30, data});
        }
        const newestFirst = async () => (await world.records({chest: 'armory'})).map(r => String(r.number)).reverse();
        const tab = await signIn('viewer', 'history?chest=armory');
        const shows = wanted => until(`records ${wanted[0]} to ${wanted.at(-1)}`, async () =>
            String(await tab.names('.records tbody th')) === String(wanted));
        await shows((await newestFirst()).slice(0, 50));

        // These push the oldest rows out, which must then be found again.
        await tab.sees('.badge', 'live');
        for (let i = 0; i < 3; i++) {
            await world.must('add', {chest: 'armory', item: 'shell', count: 1});
        }
        const all = await newestFirst();
        await shows(all.slice(0, 50));
        await until('the oldest record', async () => {
            await tab.run(() => document.querySelector('.older button')?.click());
            return (await tab.names('.older'))[0].includes('That is all');
        });
        await shows(all);

        await tab.click('.records input');
        await world.must('add', {chest: 'armory', item: 'shell', count: 1});
        await tab.sees('.news', 'Show 1 new record');
        await shows(all);
        await tab.click('.news button');
        await tab.sees('.records tbody th', (await newestFirst())[0]);

        // The last of the chest's 3,601 stacks has no picture until it is reached.
        await tab.click('.records a', 'armory');
        await tab.click('.slot', 'in slot 0');
        await tab.press('End');
        await tab.sees('.slot:focus:has(.art)', '4 Shotgun Shell, in slot 3600');
        await tab.fill('#search', 'shell');
        await tab.sees('.shelf header', 'Main 1 stack');
    },

    async 'the overview, the economy and a mailing follow the world'({world, signIn}) {
        await world.play('game add lee lockbox 3\ngame remove lee lockbox 1');
        const tab = await signIn('game');
        const client = world.launch('connect', 'lee');
        await tab.sees('.readings', '1 online');
        await until('a chart of latency', async () => {
            await world.must('add', {player: 'lee', item: 'gold', count: 1});
            return (await tab.names('.readings')).some(text => /\d m?s median/.test(text));
        });
        await tab.sees('.records tr', '1 Gold made for lee');
        client.stdin.end();
        await client.ended;

        await tab.click('nav a', 'Mail to all');
        await tab.sees('.state', 'No mailing is under way');
        await tab.click('button', 'New mailing');
        await tab.press(...'herb_mix', 'Tab');
        await tab.click('label', 'cannot be stopped');
        await tab.click(CONFIRM);
        await tab.sees('.mailing', 'finished');
        assert.equal((await world.must('letters', {player: 'lee'})).letters[0].stacks[0].item, 'herb_mix');

        await tab.click('nav a', 'Economy');
        await tab.click('table a', 'Locked Box');
        await tab.sees('.readings', '2 exist 3 made 1 destroyed');
        assert.deepEqual(await tab.names('.flows li'),
            ['Add 3 · 100%', 'Still in the world 2 · 67%', 'Remove 1 · 33%']);
    },

    async 'the catalog is searched, checked and reloaded'({world, signIn, expectComplaint}) {
        const tab = await signIn('game', 'catalog');
        await tab.fill('#search', 'slow LOUD');
        await tab.sees('.pager span', '1 to 1 of 1');
        await tab.click('summary', 'Shotgun');
        await tab.sees('.data', '"description": "Loud, and slow to load."');

        expectComplaint(/409 .*\/v1\/reload/);
        const catalog = sampleCatalog();
        world.writeCatalog({...catalog, items: [...catalog.items, {key: 'lute', max_stak: 2}]});
        await tab.click('button', 'Check and reload');
        await tab.sees('dialog .fault', 'did you mean "max_stack"?');
        await tab.press('Escape');

        const lute = {key: 'lute', description: 'Loud and slow', equip: 'nowhere'};
        world.writeCatalog({...catalog, items: [...catalog.items, lute]});
        await tab.click('button', 'Check and reload');
        await tab.sees('.plan', 'The files have no errors');
        assert.equal((await world.ask('add', {player: 'lute', item: 'lute', count: 1})).reason, 'unknown_item');
        await tab.click(CONFIRM);
        await tab.sees('.entries summary', 'lute');
        await tab.sees('main .fault', 'nowhere');
    },
};
