// A player's client against a real server: prediction, snapshots, the catalog, shops, trades and mail.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {derived, get} from 'svelte/store';
import {OWN, createClient} from 'coffer-client';
import {CATALOG, Stage, nextEvent, ok} from './stage.js';

const stage = new Stage(CATALOG);
const slotsOf = (client, key = 'main') => client.getSnapshot().own.containers[key].slots;

function assertFrozen(value) {
    assert.ok(Object.isFrozen(value));
    Object.values(value ?? {}).filter(member => typeof member === 'object').forEach(assertFrozen);
}

async function playerWith(context, name, items) {
    for (const [item, count] of Object.entries(items)) {
        await stage.must('add', {player: name, item, count});
    }
    return stage.join(context, name);
}

test('a click shows at once, and is confirmed by its answer', async context => {
    const client = await playerWith(context, 'clicker', {wood: 10});
    const grabbed = nextEvent(client, 'grab');
    const answer = client.rightClick(slotsOf(client)[0]);
    const {stack, confirmed, isPredicted} = slotsOf(client)[0];
    assert.deepEqual([stack.count, confirmed.count, isPredicted, client.getSnapshot().pending], [5, 10, true, 1]);
    assert.equal(slotsOf(client, 'cursor')[0].stack.item, client.item('wood'));
    assert.equal((await grabbed).count, 5);
    await ok(answer);
    assert.equal(slotsOf(client)[0].stack, stack);
    assert.deepEqual([slotsOf(client)[0].confirmed.count, slotsOf(client)[0].isPredicted], [5, false]);
});

test('a refusal is an answer, and takes its prediction back', async context => {
    const client = await playerWith(context, 'crafter', {wood: 2});
    const first = client.craft('planks', 2);
    assert.deepEqual([client.count('plank'), client.getSnapshot().own.totals], [8, {wood: 2}]);
    const {ok: isOk, reason, message} = await client.craft('planks');
    assert.deepEqual([isOk, reason, (await first).value], [false, 'not_enough', 2]);
    assert.match(message, /enough/);
    assert.deepEqual(client.getSnapshot().own.totals, {plank: 8});
});

test('snapshots are frozen, stable, and share what has not changed', async context => {
    const client = await playerWith(context, 'viewer', {wood: 10, sword: 1});
    const {getSnapshot, subscribe} = client;
    const before = getSnapshot();
    assertFrozen(before);
    assert.equal(getSnapshot(), before);
    const seen = [];
    const stop = subscribe(snapshot => seen.push(snapshot));
    assert.deepEqual(seen.map(snapshot => snapshot === before), [true]);

    await ok(client.move(0, 5));
    const after = getSnapshot();
    assert.deepEqual(seen.map(({pending}) => pending), [0, 1, 0]);
    assert.equal(seen.at(-1), after);
    assert.equal(before.own.containers.main.slots[0].stack.count, 10);
    assert.deepEqual(after.own.containers.main.slots.map((slot, i) => slot === before.own.containers.main.slots[i]),
        [false, true, true, true, true, false, true, true]);
    assert.equal(after.own.containers.equipment, before.own.containers.equipment);
    assert.equal(after.chests, before.chests);

    stop();
    await ok(client.move(5, 0));
    assert.equal(seen.length, 3);
});

test('a client is a store of Svelte', async context => {
    const client = await playerWith(context, 'svelte', {wood: 3});
    const wood = derived(client, ({own}) => own.totals.wood);
    const seen = [];
    context.after(wood.subscribe(count => seen.push(count)));
    await ok(client.craft('planks'));
    assert.deepEqual(seen, [3, 2]);
    assert.equal(get(client), client.getSnapshot());
});

test('grids, lists, bags and the belt are read', async context => {
    const client = await playerWith(context, 'packer', {sword: 1, pouch: 1, wood: 4});
    const belted = client.setBelt(1, 0);
    const {belt, confirmedBelt} = client.getSnapshot().own;
    assert.deepEqual([belt, confirmedBelt], [[null, {inventory: OWN, container: 'main', index: 0}], [null, null]]);
    await ok(belted);
    assert.equal(slotsOf(client, 'equipment')[0].name, 'weapon');

    const changed = nextEvent(client, 'layout');
    await stage.must('set_layout', {player: 'packer', layout: 'case'});
    assert.equal((await changed).text, 'case');
    const find = item => slotsOf(client).find(({stack}) => stack?.item.key === item);
    const {shape, gridWidth} = client.getSnapshot().own.containers.main;
    assert.deepEqual([shape, gridWidth, slotsOf(client)[3].corner], ['grid', 3, 0]);
    assert.deepEqual(find('sword').stack.tags, {durability: 100});

    const moved = client.move(find('wood'), {container: 'loot', index: 0});
    assert.deepEqual(slotsOf(client, 'loot').map(slot => [slot.stack.weight, slot.category]), [[2, 'material']]);
    await ok(moved);
    await ok(client.move(find('pouch'), {container: 'bags', index: 0}));
    await ok(client.moveSome({container: 'loot', index: 0}, {container: 'bags/0', index: 1}, 3));
    assert.deepEqual(slotsOf(client, 'bags')[0].stack.contents.map(stack => stack?.count), [undefined, 3]);
});

test('the catalog is read, can be offered, and is read again after a reload', async context => {
    const client = await playerWith(context, 'reader', {wood: 3});
    const [wood, plank] = client.items();
    assert.deepEqual([wood.name, wood.maxStack, plank.name, client.item('nothing')], ['Wood', 99, 'plank', null]);
    assert.deepEqual(client.item('potion').data, {heal: 25});
    assert.deepEqual(client.recipes(), [{
        key: 'planks', name: 'planks', data: null, seconds: 0, inputs: [{item: wood, count: 1}], anyInputs: [],
        outputs: [{item: plank, count: 4}], tools: [], anyTools: [], flags: [],
    }]);
    assert.deepEqual([client.craftable('planks'), client.maxTag('sword', 'durability')], [3, 100]);
    assert.deepEqual([client.canCombine('sword', 'plank'), client.canCombine('sword', 'nothing')], [true, false]);
    const other = await createClient();
    assert.deepEqual([other.offerCatalog('{'), other.offerCatalog(client.catalogText())], ['bad_catalog', 'ok']);

    stage.writeCatalog({...CATALOG, items: CATALOG.items.with(0, {...CATALOG.items[0], name: 'Timber'})});
    const reloaded = nextEvent(client, 'catalog');
    await stage.must('reload', {});
    await reloaded;
    assert.deepEqual([slotsOf(client)[0].stack.item.name, client.items()[0].name], ['Timber', 'Timber']);
});

test('a player buys and sells at the prices that were shown', async context => {
    const client = await playerWith(context, 'shopper', {wood: 5, gold: 25});
    const allowed = nextEvent(client, 'flags_changed');
    await ok((await stage.game(context)).allowShop('smith', 'shopper'));
    await allowed;
    assert.ok(client.isAtShop('smith'));
    const [{sells: [sword]}] = client.shops();
    assert.deepEqual(sword.price, [{item: 'gold', count: 30}]);
    await ok(client.sell('smith', 0, 'wood', 5, client.salePrice('smith', 0)));
    assert.equal((await client.buy('smith', 'sword', 1, [{item: 'gold', count: 1}])).reason, 'price_changed');
    await ok(client.buy('smith', 'sword', 1, sword.price));
    assert.deepEqual(client.getSnapshot().own.totals, {gold: 5, sword: 1});
});

test('two players trade, and one mails the other', async context => {
    const ann = await playerWith(context, 'ann', {wood: 5});
    const bob = await playerWith(context, 'bob', {gold: 9});
    await ok(ann.askTrade('bob'));
    await ok(bob.askTrade('ann'));
    await ok(ann.sync());
    await ok(ann.offerTrade(0, 2));
    assert.deepEqual(ann.getSnapshot().trade.gives.map(({slot, stack}) => [slot.index, stack.count]), [[0, 2]]);
    await ok(ann.acceptTrade(ann.getSnapshot().trade.revision));
    await ok(bob.sync());
    assert.equal((await ok(bob.acceptTrade(bob.getSnapshot().trade.revision))).value, 1);

    const text = '\ufeff<b>für dich</b> 🎁';
    await stage.must('allow_flag', {flag: 'mail', player: 'bob'});
    await ok(bob.mailSome('ann', text, 0, 4));
    const {letters: [letter], inspected} = await ok(ann.listLetters());
    assert.deepEqual([letter.sender, letter.text, letter.stacks[0].count, inspected], ['bob', text, 4, null]);
    await ok(ann.claim(letter.number));
    assert.deepEqual(ann.getSnapshot().own.totals, {wood: 3, gold: 4});
});
