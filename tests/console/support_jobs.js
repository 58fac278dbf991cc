// What people come to the console to do.
import assert from 'node:assert/strict';
import {until} from './processes.js';

export const CONFIRM = 'dialog footer button:last-child';
export const READY = `${CONFIRM}[aria-disabled=false]`;

export const SUPPORT_JOBS = {
    async 'support finds a player, sees a theft, and undoes it'({world, signIn, expectComplaint}) {
        await world.play(`
            game add Rosalind potion 2
            game add rosa_other potion 1
            game chest @vault 9 public
            game chest @stash 9 public
            game add @vault gold 500
            game add @vault sword 1
            game allow @vault Rosalind`);
        const tab = await signIn('support');
        await tab.click('nav a', 'Players');
        await tab.fill('#search', 'ROSAL');
        await tab.seesNo('.tiles a', 'rosa_other');
        await tab.click('.tiles a', 'Rosalind');
        await tab.sees('.slot', '2 Healing Potion');

        await tab.click('nav a', 'Chests');
        await tab.click('.tiles a', 'vault');
        await tab.sees('.slot', '500 Gold');
        await tab.sees('.rights', 'Rosalind');
        await world.play(`
            mallory connect
            mallory open @vault
            mallory takeall @vault
            mallory open @stash
            mallory move 0 @stash:0 200`);
        await tab.seesNo('.slot.stack');
        await tab.sees('.records tr', 'mallory Take all');

        expectComplaint(/409 .*\/v1\/undo/);
        await tab.click('a', 'All history');
        const [theft, handover] = await world.records({by: 'mallory'});
        await tab.click(`input[value="${theft.number}"]`);
        await tab.click('button', 'See the undo’s plan');
        await tab.sees('.missing', 'mallory no longer has 200 Gold');
        await tab.click('dialog a', 'See their later transfers');
        await tab.click(`input[value="${handover.number}"]`);
        await tab.sees('.choice', '2 records chosen');
        await tab.click('button', 'See the undo’s plan');
        await tab.sees('.plan li', '300 Gold mallory to chest vault');
        await tab.sees('.plan li', '200 Gold chest stash to chest vault');
        await tab.sees('.plan li', '1 Iron Sword');

        await tab.click(CONFIRM);
        await tab.sees('[name=why]:focus:invalid');
        assert.equal(await world.count({chest: 'vault'}, 'gold'), 0);
        await tab.type('Case 4711: theft');
        await tab.click(CONFIRM);
        await tab.sees('.toast', 'Undid 2 records');
        await tab.sees('.undone', 'undone by record');
        await world.play('expect supply gold 500');
        assert.equal(await world.count({chest: 'vault'}, 'gold'), 500);
        assert.equal(await world.count({chest: 'vault'}, 'sword'), 1);
        assert.equal(await world.count({player: 'mallory'}, 'gold'), 0);
        const {cause, role, why} = (await world.records({by: 'sam_support'})).at(-1);
        assert.deepEqual({cause, role, why}, {cause: 'undo', role: 'support', why: 'Case 4711: theft'});
    },

    async 'support restores a discarded sword'({world, signIn, expectComplaint}) {
        const data = '{"name":"Dawn","maker":12345678901234567891}';
        await world.play(`game add ann sword 1 {durability=73} data ${data}`);
        const stackOf = async () => (await world.must('inspect', {player: 'ann'})).containers[0].stacks[0];
        const sword = await stackOf();
        const tab = await signIn('support', 'players/ann');
        await tab.click('.slot', 'Iron Sword');
        await tab.sees('.data', '"maker": 12345678901234567891');
        await tab.sees('.chip', 'durability 73');
        await tab.click('a', 'Its history');
        await tab.sees('h1', `History of #${sword.serial}`);
        await tab.sees('.badge', 'live');
        await world.play('game add ann ore 1\nann connect\nann discard 0');
        await tab.sees('.records tr', 'destroyed from ann');
        assert.equal((await tab.names('.records tbody tr')).length, 2);

        expectComplaint(/409 .*\/v1\/undo/);
        await tab.click('.records input');
        await tab.click('button', 'See the undo’s plan');
        await tab.sees('.plan', 'cannot_undo');
        await tab.click('label', 'Restore what was destroyed');
        await tab.sees('.plan li', `1 Iron Sword #${sword.serial} made for ann`);
        await tab.fill('[name=why]', 'A slip of the hand');
        await tab.click(CONFIRM);
        await tab.sees('.records tr', 'Restore');
        assert.deepEqual(await stackOf(), sword);
        await world.must('retag', {player: 'ann', serial: sword.serial, tag: 'fire', how: 'set', amount: 2});
        await tab.sees('.chip', 'fire 0 → 2');
    },

    async 'support is refused an erasure, and the game is not'({world, signIn, expectComplaint}) {
        await world.must('add', {player: 'eve', item: 'ore', count: 7});
        expectComplaint(/403 .*\/v1\/erase/);
        const support = await signIn('support', 'players/eve');
        await support.click('button', 'Erase');
        await support.sees('.plan', 'The server refused');
        await support.sees('.plan code', 'not_allowed');
        await support.sees(`${CONFIRM}[aria-disabled=true]`);
        await support.press('Escape');
        assert.equal(await world.count({player: 'eve'}, 'ore'), 7);

        expectComplaint(/404 .*\/v1\/(stream\/inventory|rights|letters)/);
        const game = await signIn('game', 'players/eve');
        await game.click('button', 'Erase');
        await game.sees('.plan li', '7 Iron Ore');
        await game.click('label', 'cannot be undone');
        await game.click(CONFIRM);
        await game.sees('.toast', 'Erased eve');
        assert.equal((await world.ask('inspect', {player: 'eve'})).reason, 'no_such_player');
        await support.send('Page.bringToFront');
        await support.sees('.state', 'There is no such player');
    },

    async 'the game grants, mails, removes and kicks'({world, signIn, expectComplaint}) {
        const bob = {player: 'bob'};
        await world.must('add', {...bob, item: 'ore', count: 10});
        const tab = await signIn('game', 'players/bob');
        await tab.sees('.heading .badge', 'offline');
        const client = world.launch('connect', 'bob');
        await tab.sees('.heading .badge', 'online');

        await tab.click('button', 'Grant');
        await tab.type('gold r');
        await tab.click('[role=option]', 'Gold Ring');
        await tab.click('summary', 'Tags and data');
        await tab.fill('[name=tags]', 'luck=3, level = 2');
        await tab.fill('[name=data]', '{"id": 98765432109876543210}');
        await tab.click(CONFIRM);
        await tab.sees('.slot', '1 Gold Ring');
        const ring = (await world.must('inspect', bob)).containers[0].stacks[1];
        assert.deepEqual(ring.tags, {level: 2, luck: 3});
        assert.match(ring.data_text, /98765432109876543210/);

        await tab.click('.heading button', 'Mail');
        await tab.type('potion');
        await tab.press('Tab');
        await tab.fill('[name=text]', 'Get well');
        await tab.click(CONFIRM);
        await tab.sees('.letter', 'Get well 1 Healing Potion');

        // The plan is overtaken while it is on show, so nothing may be removed until it is seen again.
        expectComplaint(/409 .*\/v1\/remove/);
        await tab.click('.heading button', 'Remove');
        await tab.type('ore');
        await tab.press('Tab', '4');
        await tab.sees('.plan', 'That leaves 6 of 10');
        await world.must('add', {...bob, item: 'ore', count: 1});
        await tab.click(CONFIRM);
        await tab.sees('.plan', 'Nothing was done');
        await tab.sees('.plan', 'That leaves 7 of 11');
        assert.equal(await world.count(bob, 'ore'), 11);
        await tab.click(CONFIRM);
        await tab.sees('.slot', '7 Iron Ore');

        for (const name of ['Gold Ring', 'Iron Ore']) {
            await tab.click('.slot', name);
            await tab.click('button', 'Remove stack');
            await tab.sees('.plan', name);
            await tab.click(CONFIRM);
            await tab.seesNo('.slot', name);
        }
        assert.deepEqual((await world.must('inspect', bob)).slots, []);

        await tab.click('button', 'Kick');
        await tab.click(CONFIRM);
        await tab.sees('.heading .badge', 'offline');
        client.stdin.end('sort\n');
        await until('bob to hear of it', () => client.said.includes('kicked'));
    },

    async 'a grant and its undo take only the keyboard'({world, browser}) {
        await world.play('game add kim ore 1\ngame add kim potion 1\ngame set kim 10 shell 3');
        const tab = await browser.open(`${world.url}/`);
        await tab.sees('#ticket:focus');
        await tab.send('Input.insertText', {text: world.ticket('keys', 'support')});
        await tab.press('Enter');
        await tab.sees('.who', 'keys support');
        await tab.press('/');
        await tab.sees('#search:focus');
        await tab.type('ki');
        await tab.press('Enter');
        await tab.tabTo('.slot', 'Iron Ore');
        await tab.press('ArrowRight');
        await tab.sees('.portrait', 'Healing Potion');
        await tab.press('Tab');
        await tab.sees('.portrait', 'Shotgun Shell');

        await tab.tabTo('button', 'Grant');
        await tab.press('Enter', ...'gren', 'ArrowDown', 'Enter', 'Tab', '2');
        await tab.tabTo('[name=why]');
        await tab.type('Lost to a bug');
        await tab.sees(READY);
        await tab.press('Enter');
        await tab.sees('.slot', '2 Grenade');
        await tab.sees('button:focus', 'Grant');

        await tab.tabTo('a', 'All history');
        await tab.press('Enter');
        await tab.tabTo('.records input');
        await tab.press(' ', 'Enter');
        await tab.sees('.plan', '2 Grenade destroyed from kim');
        await tab.tabTo('[name=why]');
        await tab.press(...'It was no bug', 'Enter');
        await tab.sees('.toast', 'Undid 1 record');
        assert.equal(await world.count({player: 'kim'}, 'grenade'), 0);
    },
};
