// What goes by the world clock, loot, and a guild's chest, against a server whose clock the test moves.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {Stage, nextEvent, ok, until} from './stage.js';

const catalog = JSON.parse(readFileSync(`${process.env.ROOT}/tests/conformance/living.json`));
const stage = new Stage(catalog, ['--test-clock']);

// The catalog's times are so long that the seconds which a test takes do not show in this.
const percent = share => Math.round(share * 100);

async function enter(context, name) {
    const [game, client] = [await stage.game(context), await stage.join(context, name)];
    const advance = async seconds => {
        await ok(game.advanceClock(seconds));
        await ok(game.advanceClock(0));
        await ok(client.sync());
    };
    return {game, client, advance, owner: {player: name}};
}

test('the clock follows the server, and counts on between polls and through a frozen page', async context => {
    const {client, advance} = await enter(context, 'watcher');
    const before = client.clockMs();
    await advance(10000);
    assert.equal(percent((client.clockMs() - before) / 1e7), 100);
    const woken = performance.now() + 1e7;
    context.mock.method(performance, 'now', () => woken);
    const after = client.clockMs();
    context.mock.restoreAll();
    assert.equal(percent((after - before) / 1e7), 200);
});

test('orders show their progress, and their inputs are out of the way', async context => {
    const {game, client, advance, owner} = await enter(context, 'smith');
    const {name, data, seconds, anyInputs, anyTools} = client.recipes().find(({key}) => key === 'smelt');
    assert.deepEqual([name, data, seconds, anyInputs, anyTools],
        ['Smelt ore', {xp: 2}, 10000, [{kind: 'fuel', count: 1}], [{kind: 'grip', count: 1}]]);
    await Promise.all(Object.entries({ore: 3, coal: 3, tongs: 1}).map(units => ok(game.add(owner, ...units))));
    await ok(client.craft('smelt', 3));
    await advance(12500);
    const {orders: [order], containers, held, totals} = client.getSnapshot().own;
    assert.deepEqual([order.recipe, order.times, order.isWaiting, percent(client.progress(order))],
        ['smelt', 2, false, 25]);
    assert.deepEqual([client.progress(order, order.beginsMs - 1), client.progress(order, order.endsMs + 1)], [0, 1]);
    assert.deepEqual([Object.keys(containers), totals], [['main', 'bags', 'cursor'], {ingot: 1, tongs: 1}]);
    assert.deepEqual(held.flatMap(({slots}) => slots).map(({stack}) => stack.count), [2, 2]);
    assert.equal((await ok(client.cancelOrder(order.number))).value, 2);
    await until('the inputs to return', () => client.count('ore') === 2 && !client.getSnapshot().own.orders.length);
});

test('food ages, slower or not at all in a larder, and the snapshot stays the same', async context => {
    const {game, client, advance, owner} = await enter(context, 'cook');
    await ok(game.ensureChest('larder', 'larder', 0, true));
    await ok(game.setSlot({chest: 'larder'}, 'main', 0, 'meat', 1));
    await ok(game.add(owner, 'meat', 2));
    await ok(game.add(owner, 'gold', 1));
    await advance(20000);
    const {value: inventory} = await ok(client.open('larder'));
    await ok(client.moveSome(0, {inventory, container: 'freezer', index: 0}, 1));
    const {own, chests: [{containers}]} = client.getSnapshot();
    await advance(20000);
    assert.equal(client.getSnapshot().own, own);
    const [meat, gold] = own.containers.main.slots.map(({stack}) => stack);
    const [cooled, frozen] = [containers.main.slots[0].stack, containers.freezer.slots[0].stack];
    assert.deepEqual([meat, cooled, frozen, gold].map(stack => percent(client.freshness(stack))), [60, 90, 80, 100]);
    assert.deepEqual([client.freshness(meat, meat.age.spoilsAtMs + 1), frozen.age.spoilsAtMs, gold.age, meat.tags],
        [0, null, null, {}]);
});

test('a permit has the verbs and what is left of the quota', async context => {
    const {game, client} = await enter(context, 'recruit');
    await ok(game.ensureChest('bank', 'larder', 0, false));
    await ok(game.setSlot({chest: 'bank'}, 'main', 0, 'gold', 5));
    assert.throws(() => game.allowGroup('bank', 'recruits', ['withdraw', 'take']), /verbs must have only: view/);
    assert.equal((await game.allowGroup('bank', 'recruits', [])).reason, 'out_of_range');
    await ok(game.allowGroup('bank', 'recruits', ['view', 'withdraw'], 'main', 2, 10000));
    await ok(game.joinGroup('recruits', 'recruit'));
    const [{verbs, container, quota, period}] = (await ok(game.listGroupRights('bank'))).entries;
    assert.deepEqual([verbs, container, quota, period], [['view', 'withdraw'], 'main', 2, 10000]);

    const {value: bank} = await ok(client.open('bank'));
    const permitOf = key => client.inventory(bank).containers[key].permit;
    assert.deepEqual([permitOf('main'), permitOf('vault').verbs, client.getSnapshot().own.containers.main.permit],
        [{verbs, quota, period, left: 2, untilMs: 0}, [], null]);
    const changed = nextEvent(client, 'permits_changed');
    await ok(client.takeAll(bank));
    assert.deepEqual([(await changed).text, permitOf('main').left], ['bank', 0]);
    assert.equal(percent((permitOf('main').untilMs - client.clockMs()) / 1e7), 100);
});

test('the game hears of loot, purchases, sales and trades; stocks and letters have their times', async context => {
    const {game, client, advance, owner} = await enter(context, 'ann');
    const bob = await stage.join(context, 'bob');
    const heard = [];
    ['rolled', 'bought', 'sold', 'traded'].forEach(type => game.on(type, event => heard.push(event)));
    await ok(game.listen('world'));
    assert.deepEqual((await ok(game.roll('wolf', owner))).rolled, [{item: 'gold', count: 3}]);
    await ok(game.add(owner, 'carcass', 1));
    await ok(client.use(1));
    await ok(game.allowShop('smith', 'ann'));
    await ok(client.buy('smith', 'ore', 1, [{item: 'gold', count: 2}]));
    await ok(client.sell('smith', 1, 'ore', 1, [{item: 'gold', count: 1}]));
    await ok(client.askTrade('bob'));
    await ok(bob.askTrade('ann'));
    await until('the trade to open', () => client.getSnapshot().trade);
    await ok(client.offerTrade(0, 1));
    await ok(client.acceptTrade(client.getSnapshot().trade.revision));
    await ok(bob.acceptTrade(client.getSnapshot().trade.revision));
    await until('four events', () => heard.length === 4);
    const [rolled, ...deals] = heard;
    assert.deepEqual([rolled.text, rolled.rolled], ['wolf', [{item: 'gold', count: 3}]]);
    assert.deepEqual(deals.map(({text, entries: [{name, value, isReceived}]}) => [text, name, value, isReceived]),
        [['smith', 'gold', 2, false], ['smith', 'gold', 1, false], ['ann', 'gold', 1, true]]);

    const [stock] = (await ok(client.listStocks('smith', 'sells'))).entries;
    assert.equal(percent((stock.seconds + client.clockMs() / 1000) / 1e6), 100);
    await ok(game.allowFlag('mail', 'ann'));
    await ok(client.mail('bob', 'hi', 0));
    assert.equal(percent((await ok(bob.listLetters())).letters[0].seconds / 10000), 100);
    await advance(10000);
    assert.ok((await ok(client.listLetters())).letters[0].isReturned);
});
