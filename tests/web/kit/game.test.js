// The game's client against a real server: options, batches, lists, the ledger and saved events.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {CATALOG, Stage, nextEvent, ok} from './stage.js';

const stage = new Stage(CATALOG);
const totalsOf = async (game, owner) => (await ok(game.inspect(owner))).inspected.totals;

test('a key makes a request count once, and a dry run and a stale guard not at all', async context => {
    const game = await stage.game(context);
    const ann = {player: 'ann'};
    const {player, slot, isRepeated} = await ok(game.add(ann, 'gold', 5, {key: 'order 1'}));
    assert.deepEqual([player, slot.container, slot.index, isRepeated], ['ann', 'main', 0, false]);
    assert.ok((await ok(game.add(ann, 'gold', 5, {key: 'order 1'}))).isRepeated);
    await ok(game.add(ann, 'gold', 5, {dryRun: true}));
    const {revision} = (await ok(game.inspect(ann))).inspected;
    assert.equal((await game.add(ann, 'gold', 5, {guard: 2n ** 62n + BigInt(revision)})).reason, 'stale_revision');
    await ok(game.add(ann, 'gold', 1n, {guard: revision}));
    assert.deepEqual(await totalsOf(game, ann), {gold: 6});
    assert.equal((await game.add({player: 'ANN'}, 'gold', 1)).reason, 'similar_name');
    await ok(game.add({player: 'ANN'}, 'gold', 1, {allowSimilarName: true}));

    const client = await stage.join(context, 'ann');
    const {own} = client.getSnapshot();
    await ok(client.move(0, 1, {guard: [own]}));
    assert.equal((await client.move(1, 2, {guard: own})).reason, 'stale_revision');
});

test('tags and data arrive whole, with every digit of a long integer', async context => {
    const game = await stage.game(context);
    const owner = {player: 'smith'};
    const stackOf = async () => (await ok(game.inspect(owner))).inspected.containers.main.slots[0].stack;
    const data = {id: 2n ** 64n - 1n, debt: -(2n ** 53n), small: 7, share: 0.25, words: 'a "9007199254740993"\\'};
    const {value: serial} = await ok(game.add(owner, 'sword', 1, {tags: {kills: 3}, data}));
    const stack = await stackOf();
    assert.deepEqual([stack.serial, stack.tags, stack.data], [serial, {kills: 3}, data]);
    assert.match(stack.dataText, /"id":18446744073709551615,/);

    await ok(game.setData({...owner, serial}, '{"__proto__":  1.50}'));
    await ok(game.bind({...owner, index: 0}));
    const changed = await stackOf();
    assert.deepEqual([changed.dataText, Object.entries(changed.data), changed.boundTo],
        ['{"__proto__":  1.50}', [['__proto__', 1.5]], 'smith']);
    await ok(game.setData({...owner, serial}, null));
    assert.equal((await stackOf()).data, null);
    assert.equal((await game.setData({...owner, serial}, '{')).reason, 'bad_data');
});

test('a target is one stack, one container or everything, less what is kept', async context => {
    const game = await stage.game(context);
    const owner = {player: 'victim'};
    await ok(game.createChest('grave', null, 8, false));
    await Promise.all(['wood', 'gold', 'potion', 'plank'].map(item => ok(game.add(owner, item, 2))));
    await ok(game.setSlot(owner, 'equipment', 0, 'sword', 1));
    assert.equal((await game.clear({...owner, serial: 0})).ok, false);
    await ok(game.transfer({...owner, index: 0}, {chest: 'grave'}));
    await ok(game.transfer({...owner, container: 'main'}, {chest: 'grave'}, {keep: ['gold', 'plank']}));
    assert.deepEqual(await totalsOf(game, owner), {plank: 2, gold: 2, sword: 1});
    await ok(game.clear(owner));
    assert.deepEqual([await totalsOf(game, owner), await totalsOf(game, {chest: 'grave'})], [{}, {wood: 2, potion: 2}]);
});

test('a batch is all or nothing', async context => {
    const game = await stage.game(context);
    const owner = {player: 'buyer'};
    await ok(game.add(owner, 'gold', 10));
    const buy = options => game.batch(steps => {
        steps.add(owner, 'sword', 1, {tags: {kills: 1}});
        steps.remove(owner, 'gold', 7);
    }, options);
    assert.equal((await ok(buy({key: 'sale'}))).entries.length, 2);
    assert.ok((await ok(buy({key: 'sale'}))).isRepeated);
    const {reason, value} = await buy();
    assert.deepEqual([reason, value, await totalsOf(game, owner)], ['not_enough', 2, {gold: 3, sword: 1}]);
});

test('a step of a batch keeps its arguments as they were when it was made', async context => {
    const game = await stage.game(context);
    await Promise.all(['winner', 'second'].map(name => stage.join(context, name)));
    const owner = {};
    const data = {place: 0};
    await ok(game.batch(steps => {
        for (owner.player of ['winner', 'second']) {
            data.place++;
            steps.add(owner, 'sword', 1, {data});
            game.count('sword'); // another call of the client's, between two steps
        }
    }));
    for (const [player, place] of [['winner', 1], ['second', 2]]) {
        const {inspected} = await ok(game.inspect({player}));
        assert.deepEqual([inspected.totals, inspected.containers.main.slots[0].stack.data], [{sword: 1}, {place}]);
    }
});

test('what is followed can be read, listed, exported and imported', async context => {
    const game = await stage.game(context);
    await ok(game.createChest('vault', null, 4, false));
    const {value: handle} = await ok(game.follow({chest: 'vault'}));
    const seen = [];
    context.after(game.subscribe(() => seen.push(game.inventory(handle))));
    await stage.must('add', {chest: 'vault', item: 'gold', count: 8});
    await ok(game.sync());
    assert.deepEqual([...new Set(seen)].map(({totals}) => totals), [{}, {gold: 8}]);

    await ok(game.createChest('vault copy', null, 4, true));
    await ok(game.import({chest: 'vault copy'}, game.export(handle)));
    assert.deepEqual(await totalsOf(game, {chest: 'vault copy'}), {gold: 8});
    const {entries} = await ok(game.listChests('vault'));
    assert.deepEqual(entries.map(({name, isPublic}) => [name, isPublic]), [['vault', false], ['vault copy', true]]);
    await ok(game.allowChest('vault', 'ann', 0, {withSession: true}));
    assert.deepEqual((await ok(game.listRights({chest: 'vault'}))).entries.map(entry => entry.withSession), [true]);
    await ok(game.unfollow({chest: 'vault'}));
    assert.equal(game.inventory(handle), null);
});

test('the ledger is searched through all its pages, and support says why', async context => {
    const game = await stage.game(context);
    const owner = {player: 'hoarder'};
    const why = 'a long story '.repeat(70); // to fill pages
    await Promise.all(Array.from({length: 600}, () => ok(game.add(owner, 'gold', 1, {why}))));
    const support = await stage.join(context, 'sam', {role: 'support'});
    assert.equal((await support.add(owner, 'potion', 1)).reason, 'why_missing');
    await ok(support.add(owner, 'potion', 1, {why: 'lost in a crash'}));
    assert.ok((await ok(game.history({owner}))).next);
    const records = [];
    for await (const record of game.records({owner})) {
        records.push(record);
    }
    const {id, by, why: lastWhy, moves: [move]} = records.at(-1);
    assert.deepEqual([records.length, by, lastWhy], [601, 'sam', 'lost in a crash']);
    assert.deepEqual([move.from, move.to, move.item, move.units.count], [null, owner, 'potion', 1]);
    await ok(game.undo([id]));
    assert.deepEqual(await totalsOf(game, owner), {gold: 600});
    assert.ok((await ok(game.listFlows('potion'))).flows.some(({destroyed}) => destroyed === 1));
    await assert.rejects((await stage.join(context, 'ann')).records().next(), {reason: 'not_allowed'});
});

test('a saved event comes again until it is confirmed', async context => {
    const first = await stage.game(context);
    await ok(first.listen('world'));
    await ok(first.add({player: 'drinker'}, 'potion', 1, {note: Uint8Array.of(0, 255)}));
    const used = nextEvent(first, 'used');
    await ok((await stage.join(context, 'drinker')).useAt(0, 'at the troll'));
    const {player, item, bytes, value} = await used;
    assert.deepEqual([player, item.data, Buffer.from(bytes).toString()], ['drinker', {heal: 25}, 'at the troll']);

    async function hearAgain() {
        const game = await stage.game(context);
        const heard = [];
        game.on('saved', event => heard.push([event.type, event.bytes[1]]));
        await ok(game.listen('world'));
        await ok(game.sync());
        return heard;
    }
    assert.deepEqual(await hearAgain(), [['noted', 255], ['used', bytes[1]]]);
    await ok(first.confirm('world', value));
    assert.deepEqual(await hearAgain(), []);
});
